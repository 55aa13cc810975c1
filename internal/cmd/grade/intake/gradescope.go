package intake

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"chessprolog/internal/text"
)

// Gradescope's folders have only a number, as in submission_456. This file says whose each is.
const gradescopeIndex = "submission_metadata.yml"

func readGradescope(e export) []*claim {
	submitters := submittersOf(e)
	if submitters == nil {
		return nil
	}
	claims := make([]*claim, len(e.tops))
	for i, t := range e.tops {
		members, listed := submitters[t.name]
		if t.name == gradescopeIndex {
			claims[i] = &claim{sitesOwn: true}
		} else if listed {
			claims[i] = gradescopeClaim(t.name, members)
		}
	}
	return claims
}

func gradescopeClaim(folder string, members []Member) *claim {
	c := &claim{Identity: Identity{Student: folder, Site: Gradescope, Members: members}, key: folder, label: folder}
	var names, ids []string
	for _, m := range members {
		names, ids = append(names, m.Name), append(ids, m.ID)
	}
	if members != nil {
		c.Student, c.ID = strings.Join(names, ", "), strings.TrimSpace(strings.Join(ids, " "))
		c.label += " (" + c.Student + ")"
	}
	return c
}

// absentFromGradescope returns the submissions that the index lists and that have no folder.
func absentFromGradescope(e export) []Submission {
	submitters := submittersOf(e)
	for _, t := range e.tops {
		delete(submitters, t.name)
	}
	var absent []Submission
	for _, folder := range slices.Sorted(maps.Keys(submitters)) {
		c := gradescopeClaim(folder, submitters[folder])
		absent = append(absent, Submission{Name: c.label, Identity: c.Identity})
	}
	return absent
}

// A line of the index is indented, may start an item of a list, and has a key that may be a Ruby symbol.
var indexLine = text.Pattern{Source: `^( *)(- +)?:?([^:\s][^:]*):(?: +(.*))?$`}

// submittersOf reads the index, or returns nil. It needs only these lines, which a program has written:
//
//	submission_456:
//	  :submitters:
//	  - :name: Ann Example
//	    :sid: '1001'
//	    :email: ann@example.edu
func submittersOf(e export) map[string][]Member {
	i := slices.IndexFunc(e.tops, func(t top) bool { return t.name == gradescopeIndex && !t.isFolder() })
	if i < 0 {
		return nil
	}
	submitters := map[string][]Member{}
	folder, section, sectionIndent := "", "", 0
	for line := range strings.Lines(textOf(e.tops[i].file)) {
		m := indexLine.Match(strings.TrimRight(line, " \r\n"))
		if m == nil {
			continue
		}
		indent, startsItem, key, value := len(m[1]), m[2] != "", m[3], unquote(m[4])
		switch {
		case indent == 0:
			folder, section = key, ""
			submitters[folder] = nil
		case section == "" || indent <= sectionIndent && !startsItem:
			section, sectionIndent = key, indent
		case section == "submitters":
			if startsItem || submitters[folder] == nil {
				submitters[folder] = append(submitters[folder], Member{})
			}
			members := submitters[folder]
			members[len(members)-1].set(key, value)
		}
	}
	return submitters
}

func (m *Member) set(key, value string) {
	switch key {
	case "name":
		m.Name = value
	case "sid":
		m.ID = value
	case "email":
		m.Email = value
	}
}

// unquote reads a YAML scalar.
func unquote(value string) string {
	if len(value) >= 2 && value[0] == '\'' {
		return strings.ReplaceAll(value[1:len(value)-1], "''", "'")
	}
	plain, err := strconv.Unquote(value)
	if err != nil {
		return value
	}
	return plain
}
