package ledger

// readPartners links each student to the partner whose submission they share.
func (m *Marks) readPartners(class *Class) error {
	for _, e := range class.Entries {
		e.Partner = nil
	}

	for _, e := range class.Entries {
		partner, typed := e.cells[partnerColumn]
		if !typed {
			continue
		}

		found, err := class.Find(partner.text)
		switch {
		case err != nil:
			return m.refuse(partner.row, partner.column, "%v", err)
		case len(found) != 1:
			return m.refuse(partner.row, partner.column, "%.80q is not a student in this class: give an ID from %s",
				partner.text, GradesName)
		case found[0].Author() == e:
			return m.refuse(partner.row, partner.column,
				"this would make %s their own partner: leave partner empty for the student who handed in", e)
		}
		e.Partner = found[0]
	}

	for _, e := range class.Entries {
		if e.Partner != nil && e.Author().Own() == nil {
			partner := e.cells[partnerColumn]
			return m.refuse(partner.row, partner.column,
				"%s has no submission to share: fill in partner for the student who handed in nothing", e.Author())
		}
	}
	return nil
}

// mark returns the student's own cell, or else their partner's. It is for the marks of the
// submission. A comment or an override is about one student, and is never shared.
func (e *Entry) mark(heading string) (own cell, typed bool) {
	own, typed = e.cells[heading]
	if !typed && e.Partner != nil {
		return e.Partner.mark(heading)
	}
	return own, typed
}

// Shared returns the mark that the student takes from their partner while their own cell is empty.
func (e *Entry) Shared(heading string) string {
	isPersonal := !holdsNumber(heading) || heading == overrideColumn
	if e.Partner == nil || isPersonal {
		return ""
	}
	theirs, _ := e.Partner.mark(heading)
	return theirs.text
}
