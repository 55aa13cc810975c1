package runner

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/shield"
	"chessprolog/internal/text"
)

// disk is what differs in a run on the user's own computer.
type disk struct {
	files []string // as the user has named them, the tests too
}

// UseDisk makes the run one of `chessprolog test`, on those files. Files are found on the disk, what goes wrong is
// printed, and every unit runs, whatever file it is in. It returns the answer to give to Check.
//
// The last file that has a unit is the file of tests, unless there are Cases. The others are the answer.
func (r *Runner) UseDisk(names []string) (Answer, error) {
	r.disk, r.Rules.Open = &disk{}, true
	var answer Answer
	for _, name := range slices.Backward(names) {
		file := File{Name: filepath.ToSlash(name), Path: withSourceExtension(name)}
		if r.Cases == nil && r.Tests.Path == "" && isFileOfTests(file) {
			r.Tests = file
		} else {
			answer.Programs = append(answer.Programs, file)
		}
		r.disk.files = append(r.disk.files, file.Path)
	}
	slices.Reverse(r.disk.files)
	return answer, r.ReadRules(r.Tests)
}

func withSourceExtension(name string) string {
	for _, extension := range []string{".pl", ".prolog"} {
		if info, err := os.Stat(name + extension); err == nil && !info.IsDir() {
			return name + extension
		}
	}
	return name
}

// isFileOfTests reports whether a file on the disk has a unit.
func isFileOfTests(file File) bool {
	info, err := os.Stat(file.Path)
	isWorthReading := err == nil && info.Mode().IsRegular() && info.Size() <= MaxSource // a pipe can be read only once
	return isWorthReading && hasUnit(file.content())
}

// hasUnit reports whether a text has the directive begin_tests.
func hasUnit(content []byte) bool {
	source, dialect := syntax.TextSource(text.Decode(content)), syntax.NewDialect()
	for store := new(term.Store); ; {
		sentence, err := dialect.Read(source, store)
		if errors.Is(err, io.EOF) {
			return false
		}
		if err != nil { // it may need an operator
			continue
		}
		if directive, ok := term.Match(sentence.Term, term.Neck, 1); ok {
			if name, _, _ := term.Callable(directive[0]); name.String() == "begin_tests" {
				return true
			}
		}
	}
}

func (s *Session) loadFromDisk() {
	for _, path := range s.trial.disk.files {
		author := shield.Student
		if path == s.trial.Tests.Path {
			author = shield.Tests
		}
		s.loadUnlessLoaded(&entry{author: author, label: path})
	}
}

func (s *Session) consultFromDisk(e *entry) {
	scope := s.shield.Scope(e.author)
	s.loader.Checked(message.Place{}, func() { s.loader.ConsultFile(scope, e.label) })
}

// identifyOnDisk takes a file that the tests load for a hand-out if the user has named the answer, and else for the answer.
func (s *Session) identifyOnDisk(path string) (label string, author shield.Author) {
	found, _ := os.Stat(path)
	for _, e := range s.folder.entries {
		if named, err := os.Stat(e.Path); err == nil && os.SameFile(found, named) {
			return e.label, e.author
		}
	}
	if s.shield.Author != shield.Student && len(s.trial.answer.Programs) > 0 {
		return path, shield.HandOut
	}
	return path, shield.Student
}

// trust tells the shield of a file of the teacher's. On the disk, the loader also knows it by its whole path.
func (s *Session) trust(label string) {
	s.shield.Trust(label)
	if whole, err := filepath.Abs(label); err == nil && s.trial.disk != nil {
		s.shield.Trust(filepath.ToSlash(whole))
	}
}
