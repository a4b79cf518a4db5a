package marking

import (
	"bytes"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
)

// tokenKinds has the page's name for each kind of token that it colours.
var tokenKinds = map[chroma.TokenType]string{
	chroma.Keyword: "keyword",
	chroma.Comment: "comment",
	chroma.Literal: "literal",
}

// coloured lists the languages that get syntax colouring. Only common ones
// do, because some lexers for rare languages loop forever on a broken file.
var coloured = strings.Fields("Java Python JavaScript TypeScript Go C C++ C# Kotlin Ruby Rust")

func lexerFor(name string) chroma.Lexer {
	lexer := lexers.Match(name)
	if lexer == nil || !slices.Contains(coloured, lexer.Config().Name) {
		return lexers.Fallback
	}
	return lexer
}

// colour splits a file's text into runs, or returns a note that says why it has no text.
func colour(name string, data []byte, encoding string) (runs [][2]string, note string) {
	text, _ := disk.DecodeText(data, encoding) // Bad bytes are shown as replacement characters.
	if strings.ContainsRune(text, 0) || bytes.HasPrefix(data, []byte("%PDF")) {
		return nil, "This is not a text file. It has " + prose.Count(len(data), "byte") + "."
	}

	text = prose.Safe(disk.PlainLines(text))
	tokens, err := chroma.Tokenise(lexerFor(name), nil, text)
	if err != nil {
		return [][2]string{{"", text}}, ""
	}

	for _, t := range tokens {
		kind := tokenKinds[t.Type.Category()]
		last := len(runs) - 1
		if last >= 0 && runs[last][0] == kind {
			runs[last][1] += t.Value
		} else {
			runs = append(runs, [2]string{kind, t.Value})
		}
	}
	if strings.TrimSpace(text) == "" {
		return nil, emptyNote
	}
	return runs, ""
}
