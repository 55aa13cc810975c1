package intake

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"chessprolog/internal/text"
)

// claim is what a site's naming says of one entry.
type claim struct {
	Identity
	key      string    // the same for all the entries of one student
	label    string    // names the submission
	given    string    // the name that the student gave, if the entry is a file
	attempt  string    // the same for the entries of one attempt
	when     time.Time // of the attempt; zero if the name does not say
	typed    bool      // the site wrote it, around what the student typed into a form
	sitesOwn bool      // it is nobody's work, but the site's index
}

// recognise finds the site that an export comes from, if any. It returns a claim for each entry,
// which is nil where the site has not named it.
func recognise(e export) (Site, []*claim, error) {
	var site Site
	found := make([]*claim, len(e.tops))
	// Nobody names a file in one of these ways by chance, so one entry shows the site.
	for _, read := range []func(export) []*claim{readMoodle, readBlackboard, readBrightspace, readGradescope} {
		claims := read(e)
		i := slices.IndexFunc(claims, func(c *claim) bool { return c != nil && !c.sitesOwn })
		if i < 0 {
			continue
		}
		if site != "" {
			return "", nil, fmt.Errorf("it has entries from both %s and %s; give each export its own --each",
				site, claims[i].Site)
		}
		site, found = claims[i].Site, claims
	}
	if site != "" {
		return site, found, nil
	}
	if claims := readClassroom(e); claims != nil {
		return Classroom, claims, nil
	}
	claims, err := readCanvas(e)
	if claims != nil {
		return Canvas, claims, nil
	}
	return "", found, err
}

// Name_123_assignsubmission_file is a folder, with or without a last _, or else the start of a file's name.
// The folder of those who are in no group has no number.
var moodleName = text.Pattern{Source: `^((.*?)(?:_(\d+))?_assignsubmission_([a-z0-9]+)_?)(.*)$`}

func readMoodle(e export) []*claim {
	claims := make([]*claim, len(e.tops))
	for i, t := range e.tops {
		m := moodleName.Match(t.name)
		if m == nil {
			continue
		}
		label, name, id, plugin, given := m[1], m[2], m[3], m[4], m[5]
		if given == "" || given[0] == '.' { // the teacher has zipped the folder
			given = t.name
		}
		claims[i] = &claim{
			Identity: Identity{Student: name, ID: id, Site: Moodle},
			key:      name + "_" + id,
			label:    label,
			given:    given,
			typed:    plugin == "onlinetext",
		}
	}
	return claims
}

var groupName = text.Pattern{Source: `(?i)\d|group|team`}

// MayBeGroup reports whether the ID may be that of a Moodle group, which is no participant's. A group's folder
// is named just like a student's. Only releases whose folders end in _ are known to give each member one.
func (s Submission) MayBeGroup() bool {
	if s.Site != Moodle {
		return false
	}
	isOldFolder := s.parts[0].isFolder() && strings.HasSuffix(s.parts[0].name, "_")
	return !isOldFolder || groupName.Match(s.Student) != nil
}

var (
	// Title_user_attempt_2026-10-05-10-30-00_hw.pl lies beside a receipt, which has .txt for _hw.pl.
	// The word "attempt" is in the language of the site.
	blackboardName = text.Pattern{Source: `^((.+?_.+?)_(\pL+)_(\d{4}(?:-\d\d){5}))(?:(\.txt)|_(.+))$`}
	// A receipt starts with "Name: Ann Example (aexample)".
	receiptHead = text.Pattern{Source: `^[^:\n]*: *(.*?) *\(([^()\n]+)\)[ \r]*(?:\n|$)`}
)

func readBlackboard(e export) []*claim {
	claims := make([]*claim, len(e.tops))
	var keys []string
	receipts := map[string]Identity{}
	isBlackboard := false
	for i, t := range e.tops {
		m := blackboardName.Match(t.name)
		if m == nil {
			continue
		}
		label, key, word, attempt, isReceipt, given := m[1], m[2], m[3], m[4], m[5] != "", m[6]
		when, _ := time.Parse("2006-01-02-15-04-05", attempt) // an impossible date stays unknown
		claims[i] = &claim{key: key, label: label, given: given, attempt: attempt, when: when, typed: isReceipt}
		keys = append(keys, key)
		isBlackboard = isBlackboard || word == "attempt"
		if !isReceipt || t.isFolder() {
			continue
		}
		head := receiptHead.Match(textOf(t.file))
		if head != nil && strings.HasSuffix(key, "_"+head[2]) {
			receipts[key] = Identity{Student: head[1], ID: head[2], Site: Blackboard}
			isBlackboard = true
		}
	}
	if !isBlackboard {
		return nil
	}
	// Both the title and a user name may have a _ in them. A receipt shows where the title ends.
	title := sharedStart(keys, '_')
	for key, who := range receipts {
		if start := strings.TrimSuffix(key, who.ID); len(start) < len(title) {
			title = start
		}
	}
	for _, c := range claims {
		if c == nil {
			continue
		}
		user := strings.TrimPrefix(c.key, title)
		c.Identity = Identity{Student: user, ID: user, Site: Blackboard}
		if who, known := receipts[c.key]; known {
			c.Identity = who
		}
	}
	return claims
}

// textOf reads a file that a site has written. One that cannot be read says nothing.
func textOf(e entry) string {
	data, _, _ := e.read(MaxSubmissionSize)
	return text.Decode(data)
}

// sharedStart is the longest start of all the names that ends in the separator.
func sharedStart(names []string, separator byte) string {
	start := slices.Min(names)
	for !strings.HasPrefix(slices.Max(names), start) {
		start = start[:len(start)-1]
	}
	return start[:strings.LastIndexByte(start, separator)+1]
}

var (
	// "1001-555 - Ann Example - Oct 5, 2026 1030 AM" has the student's number and then the assignment's.
	// It is a folder, or else " - hw.pl" follows.
	brightspaceName = text.Pattern{Source: `^((\d+)-(\d+) - (.+?) ?- ((?:[^-]*\d{4}|\d{4}-\d\d-\d\d)[^-]*?))(?: - (.+))?$`}
	brightspaceDate = text.Pattern{Source: `^(.+?),? (\d{1,2})[:_]?(\d\d)(?:[ \x{202f}]?([AaPp])\.?[Mm]\.?)?$`}
)

func readBrightspace(e export) []*claim {
	claims := make([]*claim, len(e.tops))
	for i, t := range e.tops {
		if t.name == "index.html" {
			claims[i] = &claim{sitesOwn: true}
		}
		m := brightspaceName.Match(t.name)
		if m == nil {
			continue
		}
		label, id, assignment, name, attempt, given := m[1], m[2], m[3], m[4], m[5], m[6]
		claims[i] = &claim{
			Identity: Identity{Student: name, ID: id, Site: Brightspace},
			key:      id + "-" + assignment + " " + name,
			label:    label,
			given:    given,
			attempt:  attempt,
			when:     brightspaceTime(attempt),
		}
	}
	return claims
}

// brightspaceTime reads an English date whose time has lost its colon. It returns zero for any other.
func brightspaceTime(date string) time.Time {
	m := brightspaceDate.Match(date)
	if m == nil {
		return time.Time{}
	}
	day, clock, clockLayout := strings.ReplaceAll(m[1], ",", ""), m[2]+":"+m[3], "15:04"
	if m[4] != "" {
		clock, clockLayout = clock+strings.ToUpper(m[4])+"M", "3:04PM"
	}
	for _, dayLayout := range []string{"Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006", "2006-01-02"} {
		when, err := time.Parse(dayLayout+" "+clockLayout, day+" "+clock)
		if err == nil {
			return when
		}
	}
	return time.Time{}
}

// readClassroom reads the clones that GitHub Classroom makes: lab1-submissions/lab1-LOGIN for each student.
// It returns nil for anything else.
func readClassroom(e export) []*claim {
	var folders []string
	allKept := true
	for _, t := range e.tops {
		if t.isFolder() {
			folders = append(folders, t.name)
			allKept = allKept && t.repository
		}
	}
	isWrapper := slices.Equal(folders, []string{e.name}) // as in lab1-submissions.zip
	if folders == nil || isWrapper {
		return nil
	}
	start := sharedStart(folders, '-')
	assignment, isNamed := strings.CutSuffix(e.name, "-submissions")
	if isNamed && strings.HasPrefix(start, assignment+"-") {
		start = assignment + "-"
	} else if !allKept || start == "" || len(folders) == 1 {
		return nil
	}
	claims := make([]*claim, len(e.tops))
	for i, t := range e.tops {
		if t.isFolder() {
			login := strings.TrimPrefix(t.name, start)
			claims[i] = &claim{Identity: Identity{Student: login, ID: login, Site: Classroom}, key: t.name, label: t.name}
		}
	}
	return claims
}
