// Package report writes a result as one self-contained HTML file that opens offline.
package report

import (
	"embed"
	"html/template"
	"io"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
)

// maxRows is the largest number of rows that a page draws for one board.
const maxRows = 20

//go:embed assets
var assets embed.FS

// A Page is a result, ready to write.
type Page struct {
	Title   string
	Verdict string
	Rules   nim.Rules
	Scope   string
	Seed    uint64
	Command string // the command that repeats the run
	Body    any

	kind    string // the template for Body
	scripts []string
}

// Write writes the page.
func (p Page) Write(w io.Writer) error {
	// Only our own assets are trusted as code. All else is escaped by the template.
	style, err := assets.ReadFile("assets/style.css")
	if err != nil {
		return err
	}
	var script []byte
	for _, name := range append(p.scripts, "wide.js", "positions.js") {
		data, err := assets.ReadFile("assets/" + name)
		if err != nil {
			return err
		}
		script = append(script, data...)
	}

	t, err := template.New("layout.html").Funcs(template.FuncMap{
		"style":        func() template.CSS { return template.CSS(style) },
		"script":       func() template.JS { return template.JS(script) },
		"number":       prose.Number,
		"count":        prose.Count,
		"percent":      prose.Percent,
		"maybePercent": course.Percent,
		"points":       func(x float64) string { return course.Points(&x) },
		"explain":      advice.Explain,
		"piles":        prose.Piles,
		"elo":          prose.Signed,
		"words":        strings.Fields,
		"maxDrawn":     func() int { return nim.MaxDrawn },
		"inc":          func(i int) int { return i + 1 },
		"hundred":      func(rate float64) float64 { return round(100 * rate) },
	}).ParseFS(assets, "assets/layout.html", "assets/"+p.kind+".html")
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

// round keeps two decimals, which is all that a drawing needs.
func round(x float64) float64 { return float64(int(x*100+0.5)) / 100 }
