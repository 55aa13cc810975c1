package gradebook

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/text"
)

// place is where the mark of a submission goes.
type place struct {
	students []*student
	disputed []*student // rows that may be its, and get no mark
	faults   []string   // why it, or one of its members, has no row
}

// roll finds the students of a sheet.
type roll struct {
	layout
	byID, byAlias, byName, byGroup index

	// asciiOnly is set if the sheet is in some code page, as Excel saves it.
	// Then only the English letters of a name can be compared.
	asciiOnly bool
}

type index map[string][]*student

func (x index) add(key string, s *student) {
	if key != "" && !slices.Contains(x[key], s) {
		x[key] = append(x[key], s)
	}
}

// match finds the rows of each submission. A row gets a mark only if it is certain whose.
func (l layout) match(class []intake.Submission) ([]place, error) {
	r := newRoll(l, class)
	places := make([]place, len(class))
	claimants := map[*student][]string{}
	found := false
	for i, s := range class {
		hasOwnSheet := s.Site != "" && s.Site != intake.Gradescope && s.Site != intake.Classroom
		if hasOwnSheet && s.Site != l.site {
			return nil, fmt.Errorf("it is a %s sheet, and %s is from %s", l.site, s.Name, s.Site)
		}
		places[i] = r.find(s)
		for _, who := range places[i].students {
			claimants[who] = append(claimants[who], s.Name)
		}
		found = found || places[i].students != nil || places[i].disputed != nil
	}
	if !found && len(class) > 0 {
		return nil, r.noneFound(class[0], places[0])
	}
	for i := range places {
		p := &places[i]
		p.students = slices.DeleteFunc(slices.Clone(p.students), func(who *student) bool {
			if len(claimants[who]) == 1 {
				return false
			}
			p.disputed = append(p.disputed, who)
			p.faults = append(p.faults, fmt.Sprintf("%s has %d submissions", who, len(claimants[who])))
			return true
		})
	}
	return places, nil
}

func (r roll) noneFound(first intake.Submission, p place) error {
	if r.site == intake.Brightspace && len(r.byName) == 0 {
		return errors.New("it has no names, and the numbers in Brightspace's folders are not in it; " +
			"export it with Last Name and First Name")
	}
	return fmt.Errorf("no submission has a row in it, so it may be another course's or assignment's; %s: %s",
		first.Name, strings.Join(p.faults, "; "))
}

func newRoll(l layout, class []intake.Submission) roll {
	r := roll{layout: l, byID: index{}, byAlias: index{}, byName: index{}, byGroup: index{}}
	r.asciiOnly = slices.ContainsFunc(l.students, func(s *student) bool {
		return !utf8.ValidString(strings.Join(s.row.cells, ""))
	})
	if l.groupColumn == unknownColumn {
		r.groupColumn = r.columnOfGroups(class)
	}
	for _, s := range l.students {
		r.byID.add(idKey(s.id), s)
		r.byName.add(r.nameKey(s.name), s)
		for _, alias := range s.aliases {
			r.byAlias.add(idKey(alias), s)
			if s.name != "" { // some schools' Brightspace puts one before the name
				r.byName.add(r.nameKey(alias+" "+s.name), s)
			}
		}
		if l.site == intake.Moodle {
			r.byGroup.add(r.groupKey(s.row.text(r.groupColumn)), s)
		}
	}
	// Brightspace's folders have a number of its own, which is the school's only at some schools.
	isUnknown := func(s intake.Submission) bool { return r.byID[idKey(s.ID)] == nil }
	known := slices.DeleteFunc(slices.Clone(class), isUnknown)
	if l.site == intake.Brightspace && 2*len(known) <= len(class) {
		r.byID = nil
	}
	return r
}

// columnOfGroups returns the column, past that of the names, in which most submissions' names stand, or -1.
func (r roll) columnOfGroups(class []intake.Submission) int {
	for _, c := range r.columns {
		groups := map[string]bool{}
		for _, s := range r.students {
			groups[r.groupKey(s.row.text(c.index))] = true
		}
		count := 0
		for _, s := range class {
			if key := r.groupKey(s.Student); key != "" && groups[key] {
				count++
			}
		}
		if 2*count > len(class) {
			return c.index
		}
	}
	return -1
}

var wholeNumber = text.Pattern{Source: `^0*(\d+)(?:[.,]0{1,2})?$`}

// idKey is the same for an id before and after a spreadsheet has taken it for a number.
func idKey(id string) string {
	if m := wholeNumber.Match(id); m != nil {
		return m[1]
	}
	return strings.ToLower(id)
}

// words splits a name, whatever its case and punctuation.
func (r roll) words(name string) []string {
	return strings.Fields(strings.Map(func(c rune) rune {
		switch {
		case c == '\'' || c == '’' || r.asciiOnly && c > unicode.MaxASCII:
			return -1
		case unicode.In(c, unicode.Letter, unicode.Mark, unicode.Number):
			return unicode.ToLower(c)
		}
		return ' '
	}, norm.NFC.String(name)))
}

// nameKey is the same for "Ann Example" and "Example, Ann".
func (r roll) nameKey(name string) string {
	return strings.Join(slices.Sorted(slices.Values(r.words(name))), " ")
}

// groupKey is the same for a group's name and for its folder's, from which Moodle drops some punctuation.
func (r roll) groupKey(name string) string { return strings.Join(r.words(name), "") }

func (r roll) find(s intake.Submission) (p place) {
	switch {
	case s.Site == intake.Moodle:
		return r.findInMoodle(s)
	case s.Site == intake.Brightspace:
		return r.findInBrightspace(s)
	case s.Site == r.site:
		p.addOne(r.byID[idKey(s.ID)], "no row has the id "+s.ID)
	case s.Members != nil:
		for _, m := range s.Members {
			p.addOne(r.findMember(m), "no row has the number, email address or name of "+m.Name)
		}
	default:
		rows := slices.Clone(r.byAlias[idKey(s.Student)])
		for _, other := range r.byName[r.nameKey(s.Student)] {
			if !slices.Contains(rows, other) {
				rows = append(rows, other)
			}
		}
		p.addOne(rows, "no row has the user name, number or name "+s.Student)
	}
	return p
}

// addOne takes the rows that fit one student.
func (p *place) addOne(rows []*student, ifNone string) {
	switch len(rows) {
	case 0:
		p.faults = append(p.faults, ifNone)
	case 1:
		p.students = append(p.students, rows[0])
	default:
		p.disputed = append(p.disputed, rows...)
		p.faults = append(p.faults, fmt.Sprintf("%d rows fit, such as %s and %s", len(rows), rows[0], rows[1]))
	}
}

// findMember goes by the surest thing that Gradescope knows of a student.
func (r roll) findMember(m intake.Member) []*student {
	byNumber := r.byAlias[idKey(m.ID)]
	byNumber = slices.DeleteFunc(slices.Clone(byNumber), func(s *student) bool { return r.differ(s.name, m.Name) })
	for _, rows := range [][]*student{r.byAlias[idKey(m.Email)], byNumber} {
		if len(rows) > 0 {
			return rows
		}
	}
	return r.byName[r.nameKey(m.Name)]
}

// differ reports whether two names are both known, and have no word in common.
func (r roll) differ(a, b string) bool {
	first, second := r.words(a), r.words(b)
	isShared := func(word string) bool { return slices.Contains(second, word) }
	return len(first) > 0 && len(second) > 0 && !slices.ContainsFunc(first, isShared)
}

func (r roll) findInBrightspace(s intake.Submission) (p place) {
	named, numbered := r.byName[r.nameKey(s.Student)], r.byID[idKey(s.ID)]
	if len(numbered) == 1 {
		isNamesake := slices.Contains(named, numbered[0])
		isOtherwiseSpelt := named == nil && !r.differ(numbered[0].name, s.Student)
		if isNamesake || isOtherwiseSpelt {
			named = numbered
		}
	}
	p.addOne(named, "no row has the name "+s.Student)
	return p
}

// findInMoodle never goes by the number alone: a group's folder has the group's, which may also be a participant's.
func (r roll) findInMoodle(s intake.Submission) (p place) {
	members := r.byGroup[r.groupKey(s.Student)]
	if members != nil {
		return r.placeGroup(s.Student, members)
	}
	rows := r.byID[idKey(s.ID)]
	if len(rows) == 1 && !r.isFolderOf(s, rows[0]) {
		p.faults = []string{fmt.Sprintf("participant %s is %s, and no group has this name", s.ID, rows[0].name)}
		return p
	}
	p.addOne(rows, "no row has this participant's number, or this group")
	return p
}

func (r roll) isFolderOf(s intake.Submission, who *student) bool {
	if r.groupColumn >= 0 { // older releases give each member a folder, "Group-Name"
		return who.name != "" && strings.HasSuffix(r.groupKey(s.Student), r.groupKey(who.name))
	}
	word := participant.Match(who.row.text(0))
	isAnonymous := word != nil && r.groupKey(word[1]) == r.groupKey(s.Student)
	return isAnonymous || !r.differ(s.Student, who.name)
}

// placeGroup makes sure that the rows are of one group, since "Team 1-1" and "Team 11" have one key.
func (r roll) placeGroup(folder string, rows []*student) place {
	groupOf := func(s *student) string { return s.row.text(r.groupColumn) }
	isOneGroup := !slices.ContainsFunc(rows, func(s *student) bool { return groupOf(s) != groupOf(rows[0]) })
	if isOneGroup {
		return place{students: rows}
	}
	exact := slices.DeleteFunc(slices.Clone(rows), func(s *student) bool { return groupOf(s) != folder })
	if len(exact) == 0 {
		return place{disputed: rows, faults: []string{"several groups have a name like this"}}
	}
	return place{students: exact}
}
