package runner

import (
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/shield"
)

// LoadedTest is a test in the machine of a [Session].
type LoadedTest struct {
	Test
	Prolog plunit.Test
	input  *string // the standard input of a Case
}

// collectTests lists the teacher's tests, and reports what is wrong with their options and their comments.
func (s *Session) collectTests() {
	defer func(outer shield.Author) { s.shield.Author = outer }(s.shield.Author)
	s.shield.Author = shield.Tests
	if s.trial.Cases != nil {
		s.collectCases()
		return
	}
	comments := gradeComments{session: s}
	atPlace := map[message.Place]int{} // term_expansion/2 can make several tests of one clause
	for _, t := range plunit.All(s.Machine) {
		at := t.Place()
		isStudents := s.authorOf(at.File) == shield.Student
		if isStudents && s.trial.disk == nil {
			continue
		}
		atPlace[at]++
		key := fmt.Sprint(at, " ", atPlace[at])
		if s.window != nil {
			if about, isWanted := s.window.tests[key]; isWanted {
				s.Tests = append(s.Tests, LoadedTest{Test: about, Prolog: t})
			}
			continue
		}
		options := comments.optionsOf(t)
		about := Test{Key: key, Unit: t.Group.Name, Name: t.Name(), File: at.File, Line: at.Pos.Line}
		if s.trial.disk != nil { // a malformed option fails its test
			_ = s.Machine.Protect(s.Machine.Context(), func() { about.Settings = t.Settings(options) })
		} else {
			s.loader.Checked(at, func() { about.Settings = t.Settings(options) })
		}
		if !about.Blocked || s.trial.disk != nil {
			s.Tests = append(s.Tests, LoadedTest{Test: about, Prolog: t})
		}
	}
	comments.refuseUnused()
}

func (s *Session) parts() []shield.Test {
	parts := make([]shield.Test, len(s.Tests))
	for i, t := range s.Tests {
		parts[i] = t.Prolog.Parts()
	}
	return parts
}

// Calls lists what a test calls. It must be called inside a query.
func (s *Session) Calls(t LoadedTest) []shield.Call { return s.shield.Calls(t.Prolog.Parts()) }

// Enter lets the queries that follow hand the same helpers to the program as the test does.
func (s *Session) Enter(t LoadedTest) { s.shield.Start(t.Prolog.Parts()) }

// Body returns the body of a test as its author wrote it, or "" if that is not known.
func (s *Session) Body(t LoadedTest) string {
	e, start, extent := s.folder.labelled(t.File), t.Prolog.BodyStart(), t.Prolog.Extent()
	if e == nil || start == (syntax.Pos{}) {
		return ""
	}
	clause, at := e.source()[extent.From.Offset():extent.To.Offset()], extent.From.Pos()
	for offset, r := range clause {
		if at == start {
			// The first goal may stand inside brackets.
			head := strings.TrimRight(clause[:offset], "( \t\n")
			return strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(clause[len(head):]), "."))
		}
		at.Column++
		if r == '\n' {
			at = syntax.Pos{Line: at.Line + 1, Column: 1}
		}
	}
	return ""
}

// window is the tests that a later load is for. Reading all the tests for each would take quadratic time.
type window struct {
	tests  map[string]Test // by key
	unit   string          // theirs, if it runs apart from the other units
	survey *shield.Survey
	skips  map[skipStart]syntax.Bookmark
}

// skipStart is where a run of tests starts that a load can jump over.
type skipStart struct {
	file string
	at   syntax.Bookmark
}

// only returns the window for some tests of one unit of s.
func (s *Session) only(wanted []LoadedTest) *window {
	w := &window{tests: map[string]Test{}, survey: s.survey, skips: map[skipStart]syntax.Bookmark{}}
	for _, t := range wanted {
		w.tests[t.Key] = t.Test
	}
	if s.runsApart(wanted[0].Unit) {
		w.unit = wanted[0].Unit
	}
	var run skipStart
	for _, t := range s.Tests {
		extent := t.Prolog.Extent()
		if w.has(t.Key) || extent.From == extent.To {
			continue
		}
		followsRun := run.file == t.File && w.skips[run] == extent.From
		if !followsRun {
			run = skipStart{t.File, extent.From}
		}
		w.skips[run] = extent.To
	}
	return w
}

func (w *window) has(key string) bool {
	_, isWanted := w.tests[key]
	return isWanted
}

// skip is for the loader's Skip.
func (w *window) skip(file string, at syntax.Bookmark) (to syntax.Bookmark, ok bool) {
	to, ok = w.skips[skipStart{file, at}]
	return to, ok
}

// Find returns the test with that key.
func (s *Session) Find(key string) (LoadedTest, bool) {
	i := slices.IndexFunc(s.Tests, func(t LoadedTest) bool { return t.Key == key })
	if i < 0 {
		return LoadedTest{}, false
	}
	return s.Tests[i], true
}
