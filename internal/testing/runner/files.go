package runner

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/inout"
	"chessprolog/internal/testing/shield"
	"chessprolog/internal/text"
)

// In the sandbox, the folder stands in for the disk.

// Request is a file that Prolog code has asked for.
type Request struct {
	Name string
	From string // the label of the file that asks; empty while a test runs
	// Opened is true if it was to be read or written, and false if it was to be loaded.
	Opened bool
	// Changes is true if it is a hand-out, and was to be written or deleted.
	Changes bool
	// ByTeacher is true if a directive of the teacher's asks.
	ByTeacher bool
	Found     bool
}

// nothing is the label of an empty file, which stands for one that is not to be loaded.
const nothing = "<nothing>"

func (s *Session) request(r Request) {
	const most, longest = 100, 200
	r.Name, r.ByTeacher = text.Clip(r.Name, longest), s.shield.Author != shield.Student
	r.Found = r.Found || s.outputs[r.Name]
	hasRoom := len(s.Requests) < most || len(s.missing()) == 0 && !r.Found
	if hasRoom && !slices.Contains(s.Requests, r) {
		s.Requests = append(s.Requests, r)
	}
}

func (l Loading) missing() []Request {
	return slices.DeleteFunc(slices.Clone(l.Requests), func(r Request) bool { return r.Found })
}

// findSource finds a file to load.
func (s *Session) findSource(name, from string) (label, source string, exists bool) {
	if label, source, isWritten := s.findWritten(name); isWritten {
		return label, source, true
	}
	var e *entry
	isMoreTests := func(e *entry) bool { return e.author == shield.Tests && e.label != from }
	isHandOut := func(e *entry) bool { return e.author == shield.HandOut }
	for _, extension := range []string{"", ".txt"} {
		if e == nil && s.shield.Author == shield.Tests {
			e = s.folder.findAmong(name+extension, from, isMoreTests)
		}
		if e == nil && s.trial.keepsHandOuts && s.shield.Author != shield.Student {
			e = s.folder.findAmong(name+extension, from, isHandOut)
		}
		if e == nil {
			e = s.folder.find(name+extension, from)
		}
	}
	s.request(Request{Name: name, From: from, Found: e != nil})
	switch asker := s.shield.Author; {
	case e == nil: // the tests go on without it, as they do after SWI-Prolog's warning
		return nothing, "", asker != shield.Student || s.ready
	case e.author == shield.Tests && asker != shield.Tests:
		return nothing, "", true
	case e.author != shield.Student:
		s.shield.Trust(e.label) // it may be included
	}
	return e.label, e.source(), true
}

// findWritten finds a file to load among those that Prolog code has written. It counts as the student's.
func (s *Session) findWritten(name string) (label, source string, exists bool) {
	for _, extension := range []string{".pl", ""} {
		if source, exists := inout.Written(s.Machine, name+extension); exists {
			return name + extension + " (written)", source, true
		}
	}
	return "", "", false
}

// mayWrite reports whether a name lies in the folder, and is not that of a file of the teacher's.
func (s *Session) mayWrite(name string) bool {
	isTeachers := func(e *entry) bool { return e.author != shield.Student }
	e := s.folder.findAmong(name, "", isTeachers)
	if e != nil && e.author == shield.HandOut {
		s.request(Request{Name: name, Opened: true, Changes: true})
	}
	if e != nil || !isInFolder(name) {
		return false
	}
	s.outputs[name] = true
	for i, r := range s.Requests {
		s.Requests[i].Found = r.Found || r.Name == name
	}
	return true
}

func isInFolder(name string) bool { return filepath.IsLocal(strings.ReplaceAll(name, `\`, "/")) }

// findData returns the path on the disk of a file to read. It reports false of what lies outside the folder.
func (s *Session) findData(name string) (path string, ok bool) {
	e := s.folder.find(name, "")
	if e != nil && e.author == shield.Tests {
		return "", false
	}
	if e == nil && !isInFolder(name) {
		return "", false
	}
	s.request(Request{Name: name, Opened: true, Found: e != nil})
	switch {
	case e == nil:
		return "", true // no file has that path
	case e.Text == nil && e.Path != "":
		return e.Path, true
	case e.copy == "":
		e.copy = s.writeCopy(e)
	}
	return e.copy, true
}

// writeCopy puts an entry in a temporary file, which goes when the session is closed.
func (s *Session) writeCopy(e *entry) string {
	path, err := s.Machine.Streams.TempName("data")
	if err == nil {
		err = os.WriteFile(path, e.Text, 0o600)
	}
	if err != nil {
		s.request(Request{Name: e.Name, Opened: true}) // so that the mark is held
		return ""
	}
	return path
}

func (s *Session) authorOf(label string) shield.Author {
	if e := s.folder.labelled(label); e != nil {
		return e.author
	}
	return shield.Student
}

// identify returns the label and the author of a file that the loader has found.
func (s *Session) identify(found string) (label string, author shield.Author) {
	if s.trial.disk != nil {
		return s.identifyOnDisk(found)
	}
	return found, s.authorOf(found)
}

// includesOthers reports whether the student includes a file of the teacher's, or the teacher one of the student's.
func (s *Session) includesOthers(file term.Term) bool {
	if inout.IsAlias(file) {
		return false
	}
	name := inout.PathText(s.Machine, file)
	e := s.folder.find(name, "")
	if e == nil {
		return s.trial.disk != nil && s.includesAnswer(name)
	}
	return (e.author == shield.Student) != (s.shield.Author == shield.Student)
}

// forgiveMissingData forgets the files that a test could not open, from that index of the requests on.
// The test has passed, so it may well be about a file that does not exist.
func (s *Session) forgiveMissingData(from int) {
	kept := slices.DeleteFunc(s.Requests[from:], func(r Request) bool { return r.Opened && !r.Found })
	s.Requests = s.Requests[:from+len(kept)]
}
