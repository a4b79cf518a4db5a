package gradebook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/cmd/internal/show/outfile"
	"github.com/nimarena/nimarena/internal/plain"
)

// Fill enters the scores of the graded rows, and leaves every other cell as it
// is. It returns the rows that match nobody, and what else the instructor should know.
func (b *Book) Fill(rows []grade.Row) (unmatched, notes []string) {
	claims := map[int][]grade.Row{}
	for _, r := range rows {
		owners := b.owners(r)
		if owners == nil {
			unmatched = append(unmatched, r.Name)
		}
		for _, i := range owners {
			claims[i] = append(claims[i], r)
		}
		notes = append(notes, b.addCanvasUpload(r, owners)...)
	}
	for i, s := range b.students {
		who := s.shownName()
		switch own := claims[i]; {
		case len(own) > 1:
			notes = append(notes, fmt.Sprintf("%s is left as it was: both %s and %s match.", who, own[0].Name,
				own[1].Name))
		case len(own) == 0 || own[0].Score == nil:
		case s.locked != "":
			notes = append(notes, fmt.Sprintf("%s is left as it was: %s.", who, s.locked))
		default:
			notes = append(notes, b.enter(s, own[0])...)
		}
	}
	seen := map[string]bool{}
	return unmatched, slices.DeleteFunc(notes, func(note string) bool {
		repeated := seen[note]
		seen[note] = true
		return repeated
	})
}

func (b *Book) enter(s student, r grade.Row) (notes []string) {
	score := *r.Score
	if s.max > 0 && r.Max > 0 && s.max != r.Max {
		score *= s.max / r.Max
		notes = append(notes, fmt.Sprintf("Scores are scaled from the rubric's %s points to the gradebook's %s.",
			grade.Points(&r.Max), grade.Points(&s.max)))
	}
	if b.System == "moodle" && s.max > 0 && score > s.max {
		score = s.max
		notes = append(notes, "Moodle takes no grade above the maximum, so bonus points beyond it are cut off.")
	}
	text := fmt.Sprintf("%.2f", score)
	if b.decimalComma {
		text = strings.Replace(text, ".", ",", 1)
	}
	b.set(s.line, b.grade, text)
	if b.comment >= 0 && cell(b.lines[s.line], b.comment) == "" {
		b.set(s.line, b.comment, "See feedback.txt for how this grade came about.")
	}

	if b.System == "moodle" {
		b.uploads[moodleUpload(s)] = r.Feedback()
	} else if r.Origin.System != "canvas" {
		b.uploads[outfile.Name(r.Name+"_"+s.id, map[string]bool{})+".txt"] = r.Feedback()
		notes = append(notes, "Canvas takes feedback in bulk only for files that were handed in there.")
	}
	return notes
}

// KeepTyped carries over the scores that were typed into an earlier, filled copy of the gradebook,
// where Fill has left a cell empty and the student was not regraded. It names every such difference.
func (b *Book) KeepTyped(path string, regraded []grade.Row) (notes []string) {
	old, err := Read(path, cell(b.header, b.grade), "")
	if err != nil {
		return nil // there is none, or it is another assignment's
	}
	typed := map[string]string{}
	for _, s := range old.students {
		typed[s.id] = cell(old.lines[s.line], old.grade)
	}
	for _, r := range regraded {
		for _, i := range b.owners(r) {
			delete(typed, b.students[i].id)
		}
	}
	for _, s := range b.students {
		who := s.shownName()
		was, now := typed[s.id], cell(b.lines[s.line], b.grade)
		switch {
		case was == "" || sameScore(was, now):
		case now == "":
			b.set(s.line, b.grade, was)
			notes = append(notes, fmt.Sprintf("%s keeps the %s that %s had.", who, plain.Name(was), path))
		default:
			notes = append(notes, fmt.Sprintf("%s had %s in %s, and now has %s. To set a score yourself, add an "+
				"override to the course file.", who, plain.Name(was), path, plain.Name(now)))
		}
	}
	return notes
}

// sameScore allows for the decimals that a spreadsheet drops.
func sameScore(a, b string) bool {
	x, isNumber := parseNumber(a)
	y, isAlso := parseNumber(b)
	return a == b || isNumber && isAlso && x == y
}

func (b *Book) set(line, column int, text string) {
	for len(b.lines[line]) <= column {
		b.lines[line] = append(b.lines[line], "")
	}
	b.lines[line][column] = text
}
