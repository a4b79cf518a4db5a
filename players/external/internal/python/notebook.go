package python

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
)

func isNotebook(path string) bool { return strings.EqualFold(filepath.Ext(path), ".ipynb") }

// pieces returns the Python in a file, or in each cell of a notebook.
func pieces(path, text string) []string {
	if !isNotebook(path) {
		return []string{text}
	}
	cells, _ := cellsOf(text) // a damaged notebook is reported when it is built
	return cells
}

// code returns all the Python in a file or a notebook, as one text.
func code(path, text string) string { return strings.Join(pieces(path, text), "\n") }

// cellText is one string or a list of lines, as the format allows.
type cellText string

func (t *cellText) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) == nil {
		*t = cellText(strings.Join(lines, ""))
		return nil
	}
	return json.Unmarshal(data, (*string)(t))
}

var (
	// pythonMagic matches a Jupyter "cell magic" after which the cell is still Python.
	pythonMagic = regexp.MustCompile(`\A\s*%%(time|capture|prun)\b`)
	// lineMagic matches a line that is a command to Jupyter or its shell. A % with a space after it
	// is not matched, because it may continue an expression.
	lineMagic = regexp.MustCompile(`(?m)^([ \t]*)(?:%%?[a-zA-Z]|![^=]|\?).*$`)
)

// cellsOf returns the Python code of each cell of a notebook, in order. A cell of text gives "",
// and a magic line becomes "pass". So cells and lines keep the numbers that the editor shows.
func cellsOf(source string) ([]string, error) {
	var notebook struct {
		Cells []struct {
			Type   string   `json:"cell_type"`
			Source cellText `json:"source"`
		} `json:"cells"`
	}

	if err := json.Unmarshal([]byte(source), &notebook); err != nil {
		return nil, fmt.Errorf("the notebook is damaged (%w). Open it in Jupyter, and save it again", err)
	}
	if notebook.Cells == nil {
		return nil, errors.New("the notebook has no cells, or is older than format 4: open it in Jupyter and save it")
	}

	cells := make([]string, len(notebook.Cells))
	for i, cell := range notebook.Cells {
		text := disk.PlainLines(string(cell.Source))
		otherLanguage := strings.HasPrefix(strings.TrimSpace(text), "%%") && !pythonMagic.MatchString(text)
		if cell.Type == "code" && !otherLanguage {
			cells[i] = lineMagic.ReplaceAllString(text, "${1}pass")
		}
	}
	return cells, nil
}
