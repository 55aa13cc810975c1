// Package gradebook fills marks into the sheet that a course site exports, so that the site takes it back.
//
// [Open] reads the sheet and finds each submission's rows before any marking, since that is where it can
// fail. [Book.Fill] then changes the cells of the marks, and not another byte.
package gradebook

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/text"
)

// Book is a site's sheet, with the rows that belong to each submission of a class.
type Book struct {
	name   string
	table  table
	layout layout
	column column // the one to fill
	class  []intake.Submission
	places []place // for each submission
}

// Mark is what a submission has earned. One that is not final, being held or incomplete, changes no cell.
type Mark struct {
	Points, Most float64
	Final        bool
}

// Open reads a sheet for a class. The column may be "" if the sheet has only one assignment.
func Open(name, column string, class []intake.Submission) (*Book, error) {
	file, err := intake.ReadFile(name)
	if err != nil {
		return nil, err
	}
	b := &Book{name: name, class: class}
	b.table, b.layout, err = read(name, file.Text)
	if err != nil {
		return nil, err
	}
	b.column, err = b.layout.choose(column)
	if err == nil {
		b.places, err = b.layout.match(class)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return b, nil
}

// Site returns the site that the sheet is from.
func (b *Book) Site() intake.Site { return b.layout.site }

// Students returns those whom the sheet lists for the class's ith submission: for a group, all its members.
func (b *Book) Students(i int) []intake.Identity {
	var all []intake.Identity
	for _, s := range b.places[i].students {
		all = append(all, intake.Identity{Student: s.name, ID: s.id, Site: b.layout.site})
	}
	return all
}

// Fill returns the sheet with a mark for each submission in it, and what the teacher should know of it.
func (b *Book) Fill(marks []Mark) (sheet string, notes []string) {
	var unplaced, absent, replaced, kept []string
	changes := map[int]string{}
	hasWork := map[*student]bool{}
	for i, p := range b.places {
		mark := marks[i]
		for _, fault := range p.faults {
			unplaced = append(unplaced, fmt.Sprintf("%s (%s): %s", b.class[i].Name, mark, fault))
		}
		for _, s := range p.disputed {
			hasWork[s] = true
		}
		for _, s := range p.students {
			hasWork[s] = true
			old := s.row.text(b.column.index)
			oldPoints, wasGraded := parseNumber(old)
			if !mark.Final {
				if wasGraded {
					kept = append(kept, fmt.Sprintf("%s: %s", s, old))
				}
				continue
			}
			changes[s.row.index] = b.formatNumber(mark.Points)
			if wasGraded && format(oldPoints) != format(mark.Points) || old == "EX" { // Canvas's "excused"
				replaced = append(replaced, fmt.Sprintf("%s: %s is now %s", s, old, changes[s.row.index]))
			}
		}
	}
	for _, s := range b.layout.students {
		if !hasWork[s] {
			absent = append(absent, s.String())
		}
	}

	notes = []string{fmt.Sprintf("%s: a %s sheet; %q has marks for %d of its %d students",
		b.name, b.layout.site, b.column.title, len(changes), len(b.layout.students))}
	if !utf8.ValidString(b.table.source) {
		notes = append(notes, "warning: the sheet is not UTF-8, and is written in the encoding that it has; "+
			"choose that one when you upload, or save the sheet as \"CSV UTF-8\"")
	}
	notes = append(notes, b.compareMaximum(marks)...)
	notes = append(notes, list("these have no mark in the sheet; enter them by hand", unplaced)...)
	notes = append(notes, list("these are in the sheet and have no submission, so their grades are kept", absent)...)
	notes = append(notes, list("these had another grade in the sheet", replaced)...)
	notes = append(notes, list("these have no mark yet, and keep the grade that the sheet had", kept)...)
	return b.table.withCells(b.column.index, changes), notes
}

func (m Mark) String() string {
	if !m.Final {
		return "no mark yet"
	}
	return format(m.Points) + " of " + format(m.Most)
}

// list is a heading with all its items, or nothing.
func list(heading string, items []string) []string {
	if items == nil {
		return nil
	}
	lines := []string{heading + ":"}
	for _, item := range items {
		lines = append(lines, "  "+text.Printable(item))
	}
	return lines
}

// compareMaximum tells if the site takes the marks to be out of something else than they are.
func (b *Book) compareMaximum(marks []Mark) []string {
	most, known := parseNumber(b.column.most)
	for _, mark := range marks {
		if known && mark.Final && format(mark.Most) != format(most) {
			return []string{fmt.Sprintf("warning: the tests are out of %[1]s, and %[2]q is out of %[3]s; "+
				"marks are not scaled, so unless you add points by hand, set its maximum to %[1]s before you upload",
				format(mark.Most), b.column.title, format(most))}
		}
	}
	return nil
}

// format rounds off what adding decimals leaves behind, so that 0.1 + 0.2 is 0.3.
func format(n float64) string { return strconv.FormatFloat(n, 'g', 12, 64) }

var number = text.Pattern{Source: `^-?\d+(?:([.,])\d+)?$`}

func parseNumber(cell string) (float64, bool) {
	if number.Match(cell) == nil {
		return 0, false
	}
	n, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return n, err == nil
}

func (b *Book) formatNumber(n float64) string {
	return strings.Replace(format(n), ".", b.layout.decimalSign, 1)
}
