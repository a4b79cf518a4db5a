package course

import "slices"

// sentencesFound returns those of the texts that the output has as whole sentences.
//
// Texts are compared as in [firstMissing]. Only a whole sentence counts, because a correct program
// may use the same words to say something else, as in "Bo wins: 0" or "If Ann resigns, Bo wins".
func sentencesFound(output string, texts []string) (found []string) {
	if len(texts) == 0 {
		return nil
	}

	tokens := tokenize(output)
	for _, text := range texts {
		if patternOf(text).isSentenceIn(tokens) {
			found = append(found, text)
		}
	}
	return found
}

// isSentenceIn reports whether the output has the pattern with only symbols, such as ***, around it.
func (p pattern) isSentenceIn(output []token) bool {
	if len(p.tokens) == 0 {
		return false
	}

	for start, first := range output {
		if first.text != p.tokens[0].text {
			continue
		}
		rest, ok := p.cutFrom(output[start:])
		if ok && sentenceEndsBefore(rest) && sentenceStartsAt(output, start) {
			return true
		}
	}
	return false
}

// sentenceStartsAt reports whether only symbols come before a token in its sentence.
func sentenceStartsAt(output []token, start int) bool {
	if output[start].startsLine {
		return true
	}

	for _, t := range slices.Backward(output[:start]) {
		if !t.isSymbol() {
			return t.endsSentence()
		}
		if t.startsLine {
			break
		}
	}
	return true
}

// sentenceEndsBefore reports whether the rest of the output adds only symbols to a statement.
// A question mark does not end a statement, and nor do the dots in "Bo wins ... 0".
func sentenceEndsBefore(rest []token) bool {
	for i, t := range rest {
		switch {
		case t.startsLine, t.text == "!":
			return true
		case t.text == ".":
			return i+1 == len(rest) || rest[i+1].text != "."
		case !t.isSymbol():
			return false
		}
	}
	return true
}
