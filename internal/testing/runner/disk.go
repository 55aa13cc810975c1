package runner

import (
	"errors"
	"io"
	"iter"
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
	// isPlain is true of one file that has both the program and its tests. There are no two sides to keep apart.
	isPlain bool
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
	err := r.ReadRules(r.Tests)
	hasRules := len(r.Banned)+len(r.Required)+len(r.HandOuts) > 0
	r.disk.isPlain = len(names) == 1 && r.Tests.Path != "" && !hasRules && !namesAnotherFile(r.Tests)
	return answer, err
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
	for directive := range directivesIn(content) {
		if name, _, _ := term.Callable(directive); name.String() == "begin_tests" {
			return true
		}
	}
	return false
}

// namesAnotherFile reports whether a directive has the name of a Prolog file that lies beside its own.
func namesAnotherFile(file File) bool {
	isNoFile := func(part term.Term) bool {
		name, isAtom := part.(term.Atom)
		if quoted, isString := part.(term.String); isString {
			name, isAtom = term.NewAtom(string(quoted)), true
		}
		if !isAtom {
			return true
		}
		path := withSourceExtension(filepath.Join(filepath.Dir(file.Path), name.String()))
		info, err := os.Stat(path)
		return err != nil || info.IsDir() || path == filepath.Clean(file.Path)
	}
	for directive := range directivesIn(file.content()) {
		if !term.Walk(directive, isNoFile) {
			return true
		}
	}
	return false
}

// termsIn yields the clauses and directives that can be read with the standard operators.
func termsIn(content []byte) iter.Seq[term.Term] {
	return func(yield func(term.Term) bool) {
		source, dialect, store := syntax.TextSource(text.Decode(content)), syntax.NewDialect(), new(term.Store)
		for {
			sentence, err := dialect.Read(source, store)
			if errors.Is(err, io.EOF) || err == nil && !yield(sentence.Term) {
				return
			}
		}
	}
}

// directivesIn yields the goals of those directives.
func directivesIn(content []byte) iter.Seq[term.Term] {
	return func(yield func(term.Term) bool) {
		for t := range termsIn(content) {
			if directive, ok := term.Match(t, term.Neck, 1); ok && !yield(directive[0]) {
				return
			}
		}
	}
}

// includesAnswer reports whether a file that the tests include is the answer, and under their rules.
// It is if the user has named no other, unless it has tests itself.
func (s *Session) includesAnswer(name string) bool {
	hasRules := len(s.trial.Banned)+len(s.trial.Required) > 0
	if !hasRules || s.shield.Author != shield.Tests || len(s.trial.answer.Programs) > 0 {
		return false
	}
	file, err := ReadFile(withSourceExtension(filepath.Join(filepath.Dir(s.file), name)))
	for t := range termsIn(file.Text) {
		head, _ := s.Machine.Split(t)
		if name, _, _ := term.Callable(head); name.String() == "test" {
			return false
		}
	}
	return err == nil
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
	if s.trial.disk.isPlain {
		scope, s.loader.Rewrite = s.Machine.User, nil
	}
	s.loader.Checked(message.Place{}, func() { s.loader.ConsultFile(scope, e.label) })
}

// identifyOnDisk takes a file that the tests load for a hand-out if the user has named the answer.
// Otherwise it is the answer.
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
