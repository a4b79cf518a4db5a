package course

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// firstMissing returns the index of the first expected text that the output
// does not have after the one before it, or -1 if it has them all.
//
// Texts are compared as a reader would compare them. Letter case, white space, the
// punctuation that ends a sentence, the style of quotes and dashes, Unicode forms and
// terminal escapes do not matter. A match never starts inside a word, so "valid" is not
// found in "invalid". A number matches only an equal one, so 3 is not found in 13 or 3.5.
func firstMissing(output string, expected []string) int {
	rest := tokenize(output)
	for i, text := range expected {
		var found bool
		if rest, found = patternOf(text).findIn(rest); !found {
			return i
		}
	}
	return -1
}

// A token is a whole number, or any other single character but white space.
type token struct {
	text       string
	inWord     bool // it is a letter that directly follows another
	startsLine bool
}

func (t token) endsSentence() bool { return t.text == "." || t.text == "!" || t.text == "?" }

func (t token) endsClause() bool {
	return t.endsSentence() || t.text == "," || t.text == ";" || t.text == ":"
}

// isSymbol reports whether the token could be a stick in a picture of the board, such as | or *.
func (t token) isSymbol() bool {
	last, _ := utf8.DecodeLastRuneInString(t.text)
	return !unicode.IsLetter(last) && !unicode.IsDigit(last) && !t.endsClause()
}

// A pattern is an expected text, ready to be looked for.
type pattern struct {
	tokens   []token
	endsWord bool // the text ended in punctuation, so its last word is whole
	literal  bool // the text is nothing but punctuation, which therefore counts
}

// patternOf prepares an expected text. It drops the final punctuation, and the end of each sentence.
func patternOf(text string) pattern {
	all := tokenize(text)
	end := len(all)
	for end > 0 && all[end-1].endsClause() {
		end--
	}

	if end == 0 {
		return pattern{tokens: all, literal: true}
	}
	return pattern{tokens: slices.DeleteFunc(all[:end], token.endsSentence), endsWord: end < len(all)}
}

// findIn returns what follows the pattern's first match in the output.
func (p pattern) findIn(output []token) (rest []token, found bool) {
	if len(p.tokens) == 0 {
		return output, true
	}

	for start, first := range output {
		if first.inWord || first.text != p.tokens[0].text {
			continue
		}
		if rest, ok := p.cutFrom(output[start:]); ok {
			return rest, true
		}
	}
	return nil, false
}

// cutFrom returns what follows the pattern, if the output starts with it.
func (p pattern) cutFrom(output []token) (rest []token, ok bool) {
	for _, want := range p.tokens {
		// The output may end a sentence where the expected text does not.
		for !p.literal && len(output) > 0 && output[0].endsSentence() {
			output = output[1:]
		}
		if len(output) == 0 || output[0].text != want.text {
			return nil, false
		}
		output = output[1:]
	}

	if len(output) == 0 {
		return nil, true
	}

	// A row of symbols is counted like a number: "| |" is not the same row as "| | |".
	last, next := p.tokens[len(p.tokens)-1], output[0]
	rowContinues := last.isSymbol() && next.text == last.text && !next.startsLine
	wordContinues := p.endsWord && next.inWord
	return output, !rowContinues && !wordContinues
}

// tokenize splits a text into what a reader sees of it.
func tokenize(text string) (tokens []token) {
	text = norm.NFKC.String(withoutEscapes(text))
	text = lookalikes.Replace(cases.Fold().String(text))

	previous := '\n'
	startsLine := true
	for text != "" {
		char, size := utf8.DecodeRuneInString(text)
		switch {
		case unicode.In(char, unicode.Cf, unicode.Variation_Selector): // These are invisible.
			text = text[size:]
			continue
		case unicode.IsSpace(char):
			startsLine = startsLine || char == '\n'
		default:
			t := token{text: text[:size], startsLine: startsLine}
			t.inWord = unicode.IsLower(previous) && unicode.IsLower(char)
			if number := leadingNumber(text, previous); number != "" {
				t.text, size = plainNumber(number), len(number)
			}
			tokens = append(tokens, t)
			startsLine = false
		}

		previous, _ = utf8.DecodeLastRuneInString(text[:size])
		text = text[size:]
	}
	return tokens
}

// lookalikes replaces each kind of quote, dash and full stop by the one on a keyboard.
var lookalikes = strings.NewReplacer(
	"‘", "'", "’", "'", "ʼ", "'", "“", `"`, "”", `"`, "„", `"`,
	"‐", "-", "–", "-", "—", "-", "−", "-", "。", ".",
)

// numberPattern matches a number with any sign, thousands separators and decimals.
var numberPattern = regexp.MustCompile(`^-?(?:(?:[1-9]\d{0,2}(?:,\d{3})+\b|\d+)(?:\.\d+)?|\.\d+)`)

// leadingNumber returns the number that text starts with, if any. What comes
// before a dash or a dot tells whether it is part of a number: it is not in 1-3 or in "No.5".
func leadingNumber(text string, previous rune) string {
	first := rune(text[0])
	startsWithDigit := first >= '0' && first <= '9'
	startsWithDashOrDot := first == '-' || first == '.'
	continuesText := unicode.IsLetter(previous) || unicode.IsDigit(previous) || previous == first

	if startsWithDigit || (startsWithDashOrDot && !continuesText) {
		return numberPattern.FindString(text)
	}
	return ""
}

// plainNumber writes equal numbers the same way: 3, 03 and 3.00 all become 3.
func plainNumber(number string) string {
	digits, negative := strings.CutPrefix(strings.ReplaceAll(number, ",", ""), "-")
	whole, decimals, _ := strings.Cut(digits, ".")

	plain := "0" + strings.TrimLeft(whole, "0")
	if decimals = strings.TrimRight(decimals, "0"); decimals != "" {
		plain += "." + decimals
	}
	if negative {
		return "-" + plain
	}
	return plain
}

// Output is stored with its control characters spelled out, as in \x1b, so that is how these match them.
var (
	colourEscape = regexp.MustCompile(`\\x1b\[[\d;:]*m`)
	// otherEscape matches a command to the cursor or the screen, a window's title, a bell or a form feed.
	otherEscape = regexp.MustCompile(`\\x1b(?:\[[0-?]*[ -/]*[@-~]|\].*?(?:\\a|\\x1b\\)|[ -/]*[0-~])|\\[af]`)
)

// withoutEscapes removes what a terminal obeys rather than shows. Only a colour can change inside a word.
func withoutEscapes(text string) string {
	return otherEscape.ReplaceAllString(colourEscape.ReplaceAllString(text, ""), " ")
}
