package guess

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

// These patterns are all that we infer from names. Each is matched against the name's [words].
var (
	strongName = wordIn(`best|optim\w*|smart\w*|perfect|expert|strateg\w*|minimax|choose|` +
		`comput[ae]\w*|comp|cpu|ai|bot|machine`)
	moveName   = wordIn(`move|play|take|turn|pick|act|action|reply|remove\w*|choice|guess`)
	helperName = wordIn(`random\w*|dumb|stupid|easy|human|user|player|is|has|valid\w*|legal|possible|moves|print|main`)
	// accessorName matches a getter or a setter. It is used only if no word of the name suggests a
	// move.
	accessorName = wordIn(`^(get|set|to|init|reset|show|display|draw)`)
	trainerName  = wordIn(`train\w*|learn|evolve`)

	gameName   = wordIn(`nim|game|board|state`)
	boardName  = wordIn(`piles?|heaps?|rows|stacks?|board|state|position|config\w*`)
	pileName   = wordIn(`^n$|piles?|heaps?|sticks|stones|marbles|coins|matches|tokens|pieces|left|remain\w*|total`)
	limitName  = wordIn(`^[mk]$|max|maximum|limit\w*|cap|bound|upper|most`)
	takesName  = wordIn(`takes|allowed`)
	depthName  = wordIn(`depth|simulations|iterations`)
	flagName   = wordIn(`is|maximi[sz]ing|misere|normal|turn`)
	levelName  = wordIn(`difficulty|level|mode`)
	resultName = wordIn(`won|win|winner|result`)
	textName   = wordIn(`name`)
	actionName = wordIn(`(action|move|ply|row|index|idx|amount|choice|take|taken|remove)$`)
	// oneName matches a parameter for one pile or one number. A standard move takes all the piles.
	oneName = wordIn(`^(m|n|count|pile|heap)$`)

	wordEnd = regexp.MustCompile(`(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})|[_$\d]+`)
)

// A pattern matches whole words of a name.
type pattern struct{ *regexp.Regexp }

func wordIn(choices string) pattern { return pattern{regexp.MustCompile(`\b(?:` + choices + `)\b`)} }

func (p pattern) has(name string) bool { return p.MatchString(words(name)) }

// words splits a name into lower-case words. It returns "max take" for maxTake and for MAX_TAKE.
func words(name string) string {
	return strings.TrimSpace(strings.ToLower(wordEnd.ReplaceAllString(name, "$1$3 $2$4")))
}

// ownName returns a function's name without its class.
func ownName(f protocol.Function) string { return f.Name[strings.LastIndex(f.Name, ".")+1:] }

// nameScore says how much a function's name sounds like a bot's move. It is 2 for a name such as
// bestMove, 1 for one such as play, -1 for a helper's name, and otherwise 0.
func nameScore(f protocol.Function) int {
	name := ownName(f)
	switch {
	case helperName.has(name):
		return -1
	case strongName.has(name):
		return 2
	case moveName.has(name):
		return 1
	}
	return 0
}

// Trainer returns a function that seems to train a player, or "" if there is none.
func Trainer(functions []protocol.Function) string {
	for _, f := range functions {
		if trainerName.has(ownName(f)) {
			return f.String()
		}
	}
	return ""
}

// Listener returns a function in the move's class that seems meant to receive results, or "".
func Listener(functions []protocol.Function, move protocol.Function) string {
	isResult := func(p protocol.Param) bool { return resultName.has(p.Name) }
	for _, f := range functions {
		if f.Class == move.Class && words(ownName(f)) == "game over" && slices.ContainsFunc(f.Params, isResult) {
			return f.String()
		}
	}
	return ""
}

// Sorted returns the functions without the constructors. Those of the bot's own file come first,
// and within each group the names that sound most like a move come first.
func Sorted(functions []protocol.Function) []protocol.Function {
	functions = slices.DeleteFunc(slices.Clone(functions), func(f protocol.Function) bool { return f.IsConstructor })
	slices.SortStableFunc(functions, func(a, b protocol.Function) int {
		return cmp.Or(oneIf(a.Imported)-oneIf(b.Imported), nameScore(b)-nameScore(a))
	})
	return functions
}

// Candidates returns the functions that a person might take for the move, the likeliest
// first. If some have names that sound like a move, it returns only those.
func Candidates(functions []protocol.Function) []protocol.Function {
	var named, unnamed []protocol.Function
	for _, f := range Sorted(functions) {
		switch {
		case nameScore(f) > 0:
			named = append(named, f)
		case nameScore(f) == 0 && len(f.Params) > 0 && !accessorName.has(ownName(f)):
			unnamed = append(unnamed, f)
		}
	}

	if named != nil {
		return named
	}
	return unnamed
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
