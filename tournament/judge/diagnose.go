package judge

import (
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/nim"
)

// These are the kinds of [Diagnosis].
const (
	NormalPlay       = "normal-play"         // right for normal play, in a misère game
	MiserePlay       = "misere-play"         // right for misère play, in a normal game
	Endgame          = "endgame"             // wrong only where at most one pile exceeds 1
	IgnoresMaxTake   = "ignores-max-take"    // takes more than the limit
	TakeNotAllowed   = "take-not-allowed"    // takes a number that the rules do not list
	PlainNim         = "plain-nim"           // right for the game in which a move takes any number
	NoMoveWhenLosing = "no-move-when-losing" // fails where it finds no winning move
	EmptyPiles       = "empty-piles"         // fails where a pile is empty
	PlaysHalf        = "plays-half"          // right for the game in which a move takes at most half
	NoReturn         = "no-return"           // answers with nothing, even where it can win
	WrongShape       = "wrong-shape"         // returns a row and count, or drops or reorders piles
	AssumesStart     = "assumes-start"       // remembers its moves, and fails only in games that begin elsewhere
)

// A diagnoser reads the marks for causes. Each test names one only if the marks
// show it, and the faults that it explains are then set aside.
type diagnoser struct {
	*exam
	explained []bool
	found     []Diagnosis
}

func (x *exam) diagnose() []Diagnosis {
	c := &diagnoser{exam: x, explained: make([]bool, len(x.marks)), found: []Diagnosis{}}
	if x.fault != nil {
		c.setAside(unknownName) // Such a crash explains itself, and is not about strategy.
		c.noReturn()
		c.wrongShape()
		c.ignoresMaxTake()
		c.takeNotAllowed()
		c.noMoveWhenLosing()
		c.emptyPiles()
		c.assumesStart()
	}

	// At most one cause is named for the strategy.
	if x.fault != nil || x.mistake != nil {
		if named := c.playsHalf() || c.plainNim() || c.otherEnding(); !named {
			c.endgame()
		}
	}
	return c.found
}

// each yields the asked positions that have one of the marks, in c.state.
func (c *diagnoser) each(marks mark) func(func(int, mark) bool) {
	return func(yield func(int, mark) bool) {
		for i, m := range c.marks {
			if m&marks != 0 {
				c.positions.at(i, c.state)
				if !yield(i, m) {
					return
				}
			}
		}
	}
}

// count counts the positions that have one of the marks, and that no cause explains yet.
func (c *diagnoser) count(marks mark) (n int) {
	for i, m := range c.marks {
		if m&marks != 0 && !c.explained[i] {
			n++
		}
	}
	return n
}

// name records a cause of the faults that have one of the marks. With no marks, it is a cause of every failure.
func (c *diagnoser) name(kind, text string, explains mark) {
	c.nameWhere(kind, text, explains, func([]int) bool { return true })
}

// nameWhere is name for a cause that applies only in some positions.
func (c *diagnoser) nameWhere(kind, text string, explains mark, applies func(state []int) bool) {
	d := Diagnosis{Kind: kind, Text: text}

	explainsShown := explains == 0 || c.symptoms&explains != 0 && applies(c.fault.State)
	if !explainsShown {
		for range c.each(explains) {
			if applies(c.state) {
				d.Elsewhere = slices.Clone(c.state)
				break
			}
		}
	}

	c.found = append(c.found, d)
	c.setAside(explains)
}

func (c *diagnoser) setAside(explains mark) {
	for i, m := range c.marks {
		c.explained[i] = c.explained[i] || m&explains != 0
	}
}

// most reports whether part is nearly all of whole.
// It allows for the odd position where one failing looks like another.
func most(part, whole int) bool { return part > 0 && 10*part >= 9*whole }

// noReturn leaves a player that has no answer only when it sees no win to noMoveWhenLosing.
func (c *diagnoser) noReturn() {
	won, silent := 0, 0
	for _, m := range c.each(asked) {
		if c.Rules.MoverWins(c.state) {
			won++
			if m&noAnswer != 0 {
				silent++
			}
		}
	}

	if 2*silent > won {
		c.name(NoReturn, "It gives back nothing, even where it can win. Changing the piles is not enough: "+
			"end every path through the move with a return of the piles.", noAnswer)
	}
}

func (c *diagnoser) wrongShape() {
	const fix = " Return all the piles in their places, empty ones too, with just one made smaller."
	if most(c.count(notAList), c.count(faulted)-c.count(noAnswer)) && 2*c.count(notAList) > c.count(asked) {
		c.name(WrongShape, "Its answer is not the list of piles, as whole numbers."+fix, notAList)
	}

	odd := c.count(notAMove)
	for _, shape := range []struct {
		marks mark
		text  string
	}{
		{droppedPiles, "It leaves empty piles out of its answer."},
		{droppedPiles | reordered, "It returns the piles in another order, as after sorting them."},
		{rowAndCount, "It answers with a row and a count, not with the piles."},
	} {
		// The rest may be what it answers when it has no winning move.
		fitting := c.count(shape.marks)
		if odd >= 2 && 4*fitting >= 3*odd {
			c.name(WrongShape, shape.text+fix, shape.marks)
			return
		}
	}
}

func (c *diagnoser) ignoresMaxTake() {
	if c.count(overLimit) > 0 && c.Rules.MaxTake == nim.Half {
		c.name(IgnoresMaxTake, "It takes more than half of a pile. The most is half, rounded down, "+
			"and 1 from a pile of 1.", overLimit)
	}
	if c.count(overLimit) > 0 {
		k := c.Rules.MaxTake
		c.name(IgnoresMaxTake, fmt.Sprintf("It takes more than the limit of %d. Under that limit, "+
			"play as if each pile were its remainder after dividing by %d.", k, k+1), overLimit)
	}
}

func (c *diagnoser) assumesStart() {
	if c.onlyGames() && !c.failsFromPiles {
		c.name(AssumesStart, "It forfeited no game from the full piles, but only games that began at another "+
			"position within them, such as this one. Its first move in a game may come in any position.", faulted)
	}
}

func (c *diagnoser) takeNotAllowed() {
	if c.count(notAllowed) > 0 {
		c.name(TakeNotAllowed, fmt.Sprintf("It takes a number that is not allowed. This is %v. "+
			"Choose a pile that is large enough for one of these takes, and take just that many.", c.Rules), notAllowed)
	}
}

// noMoveWhenLosing is named only if the player fails in no position that it can win.
func (c *diagnoser) noMoveWhenLosing() {
	lost, stalled := 0, 0
	for i, m := range c.each(asked) {
		if c.Rules.MoverWins(c.state) {
			if m&faulted != 0 {
				return
			}
		} else if !c.explained[i] {
			lost++
			if m&faulted != 0 && m&fromEmpty == 0 {
				stalled++
			}
		}
	}

	oftenStalls := stalled > 0 && (stalled >= 5 || 2*stalled >= lost)
	if oftenStalls && c.count(faulted) < c.count(asked) {
		isLost := func(state []int) bool { return !c.Rules.MoverWins(state) }
		c.nameWhere(NoMoveWhenLosing, "It fails only where it has no winning move. A player must move there too: "+
			"make any legal move.", faulted, isLost)
	}
}

func (c *diagnoser) emptyPiles() {
	const text = "It fails only where a pile is empty. Empty piles stay in the list, as 0: pass over them when " +
		"choosing one."
	faults := c.count(faulted)
	if most(c.count(fromEmpty), faults) {
		c.nameWhere(EmptyPiles, text, faulted, hasEmptyPile)
		return
	}

	// Otherwise the faults must follow the empty piles closely, beyond the endgame too.
	type share struct{ failed, asked int }
	var anyEmpty share
	byPile := make([]share, len(c.Piles))
	full, midgame := 0, false

	for i, m := range c.each(asked) {
		failed := 0
		if m&faulted != 0 && !c.explained[i] {
			failed, midgame = 1, midgame || !explain.Endgame(nim.Rules{}, c.state)
		}

		if !hasEmptyPile(c.state) {
			full++
			continue
		}

		anyEmpty = share{anyEmpty.failed + failed, anyEmpty.asked + 1}
		for p, size := range c.state {
			if size == 0 {
				byPile[p] = share{byPile[p].failed + failed, byPile[p].asked + 1}
			}
		}
	}

	follows := 2*anyEmpty.failed >= anyEmpty.asked ||
		slices.ContainsFunc(byPile, func(s share) bool { return most(s.failed, s.asked) && most(s.failed, faults) })
	if anyEmpty.failed == faults && full > 0 && midgame && follows {
		c.nameWhere(EmptyPiles, text, faulted, hasEmptyPile)
	}
}

func hasEmptyPile(state []int) bool { return slices.Contains(state, 0) }

// playsHalf recognises a perfect player of the textbook's game, checked under other rules.
func (c *diagnoser) playsHalf() bool {
	if !c.playsInstead(nim.Rules{MaxTake: nim.Half}) {
		return false
	}
	c.name(PlaysHalf, "It plays perfectly if a move may take at most half of a pile.", 0)
	return true
}

// plainNim leaves a player that takes more than a limit to ignoresMaxTake.
func (c *diagnoser) plainNim() bool {
	overLimit := slices.ContainsFunc(c.found, func(d Diagnosis) bool { return d.Kind == IgnoresMaxTake })
	largest := slices.Max(c.Piles)
	isPlainHere := c.Rules.TakeCount(largest) == largest
	if overLimit || isPlainHere || !c.playsInstead(nim.Rules{}) {
		return false
	}

	c.name(PlainNim, "It is right for plain Nim, in which a move may take any number. Here a pile counts as its "+
		"value, not its size: the least number that is not the value of a pile one move away. "+
		"Use the nim-sum of the values.", 0)
	return true
}

// playsInstead reports whether the player is perfect, with either ending, for other takes than those in force.
func (c *diagnoser) playsInstead(rules nim.Rules) bool {
	rules.Normal = c.Rules.Normal
	other := rules
	other.Normal = !rules.Normal
	return rules != c.Rules && (c.winsUnder(rules) || c.winsUnder(other))
}

// winsUnder reports whether the first answers were perfect under rules, and too often so for luck.
// The player may have fallen back on any legal move where it could not make one that wins under rules.
func (c *diagnoser) winsUnder(rules nim.Rules) bool {
	const enough = 8 // how many winning moves of more than one stick rule out luck
	forbidden := func(m nim.Move) bool { return !c.Rules.Allows(c.state, m) }
	shown := 0
	for i := range c.each(asked) {
		p := c.picks[i]
		m := nim.Move{Pile: int(p.pile), Take: int(max(p.take, -p.take))}
		winning := rules.WinningMoves(c.state)
		wins := slices.Contains(winning, m)
		fellBack := p.take > 0 && slices.ContainsFunc(winning, forbidden)
		missed := len(winning) > 0 && !wins && !fellBack
		if missed || !rules.Allows(c.state, m) {
			return false
		}
		if wins && m.Take > 1 {
			shown++
		}
	}
	return shown >= enough
}

func (c *diagnoser) otherEnding() bool {
	if c.count(mistaken) == 0 || c.count(otherWrong) > 0 {
		return false
	}

	// A few endgames fit many rules, so it must also have been right beyond them, or often.
	if !c.rightInMidgame() && c.count(mistaken) < 5 {
		return false
	}

	also := ""
	if c.count(faulted) > 0 {
		also = " It also fails where that strategy has no move, and a player must move there too."
	}

	if c.Rules.Normal {
		c.name(MiserePlay, "It finds every winning move of misère Nim, but here the last move wins. "+
			"Drop the special endgame, and always leave a nim-sum of 0."+also, 0)
	} else {
		c.name(NormalPlay, "It finds every winning move of normal Nim, but here the last move loses. "+
			"Once "+c.endgameText()+", leave an odd number of piles of 1 instead of a nim-sum of 0."+also, 0)
	}
	return true
}

func (c *diagnoser) endgame() {
	wrong := 0
	for i, m := range c.each(faulted | mistaken) {
		if m&mistaken != 0 || !c.explained[i] {
			wrong++
			if !explain.Endgame(c.Rules, c.state) {
				return
			}
		}
	}

	if wrong == 0 || !c.rightInMidgame() {
		return
	}

	parity := "an odd"
	if c.Rules.Normal {
		parity = "an even"
	}
	c.name(Endgame, "It is wrong only where "+c.endgameText()+". There, leave only piles of 1, and "+parity+
		" number of them.", 0)
}

func (c *diagnoser) endgameText() string {
	const text = "at most one pile exceeds 1"
	switch {
	case c.Rules == nim.Rules{Normal: c.Rules.Normal}:
		return text
	case c.Rules.MaxTake > 0:
		return fmt.Sprintf("%s, counting each as its remainder after dividing by %d", text, c.Rules.MaxTake+1)
	}
	return text + ", counting each by its value, as nimarena solve shows it"
}

// rightInMidgame reports whether the player won enough positions beyond the
// endgame for that not to be luck.
func (c *diagnoser) rightInMidgame() bool {
	right := 0
	for _, m := range c.each(asked) {
		if m&(faulted|mistaken) == 0 && !explain.Endgame(c.Rules, c.state) && c.Rules.MoverWins(c.state) {
			right++
			if right == 4 {
				return true
			}
		}
	}
	return false
}
