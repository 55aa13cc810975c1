package grade

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/host"
	"chessprolog/prolog"
)

// files decides what each file name in a directive means. A submission gets its own files, and never the disk.
type files struct {
	rules   *rules
	tests   host.HomeworkFile
	own     []intake.File
	roots   []int        // the order in which to load them, unless one has loaded another by then
	pulled  map[int]bool // those that another of them loads
	teacher map[string]host.HomeworkFile
	loads   []load
	wanted  []string
}

func newFiles(r *rules, submitted []intake.File) files {
	f := files{rules: r, tests: sourceOf(r.Tests), pulled: map[int]bool{}, teacher: map[string]host.HomeworkFile{}}
	named := func(names []string, file intake.File) bool {
		return slices.ContainsFunc(names, func(name string) bool { return intake.Stem(name) == intake.Original(file.Name) })
	}
	// Students hand the teacher's files back in.
	f.own = slices.DeleteFunc(slices.Clone(submitted), func(file intake.File) bool {
		isIt := func(path string) bool { return f.read(path).Text == string(file.Text) }
		return slices.ContainsFunc(slices.Concat(r.Support, r.Shared), isIt) || bytes.Equal(file.Text, r.Tests.Text)
	})
	// Where two files define a predicate the later wins, so the file that the tests ask for comes last.
	for _, asked := range []bool{false, true} {
		for i, file := range f.own {
			if asked == named(slices.Concat(r.Replaced, r.Wanted), file) {
				f.roots = append(f.roots, i)
			}
		}
	}
	return f
}

// hasTests reports whether a file holds tests, rather than support for them.
func hasTests(text []byte) bool {
	text = bytes.ReplaceAll(text, []byte{0}, nil) // enough to see through UTF-16
	for line := range bytes.Lines(text) {
		code, _, _ := bytes.Cut(bytes.TrimSpace(line), []byte("%"))
		isTest := bytes.HasPrefix(code, []byte("test(")) && bytes.Contains(code, []byte(":-"))
		if isTest || bytes.Contains(code, []byte("begin_tests(")) {
			return true
		}
	}
	return false
}

// reorder puts the files that others load after the rest, so that they are loaded where they are asked for.
// It reports whether that changes the order.
func (f *files) reorder() bool {
	before := slices.Clone(f.roots)
	rank := map[bool]int{true: 1}
	slices.SortStableFunc(f.roots, func(a, b int) int { return rank[f.pulled[a]] - rank[f.pulled[b]] })
	return !slices.Equal(before, f.roots)
}

func sourceOf(file intake.File) host.HomeworkFile {
	return host.HomeworkFile{Name: file.Name, Text: string(file.Text)}
}

func (f *files) homework() host.Homework {
	h := host.Homework{
		Tests:          f.tests,
		Data:           f.rules.Data,
		FindSubmission: f.findOwn,
		FindTeacher:    f.findTeachers,
	}
	for _, path := range f.rules.Support {
		h.Support = append(h.Support, f.read(path))
	}
	for _, i := range f.roots {
		h.Submission = append(h.Submission, sourceOf(f.own[i]))
	}
	return h
}

// findOwn serves a directive in the submission.
func (f *files) findOwn(name, from string) (source host.HomeworkFile, exists bool) {
	if i := intake.Find(f.own, name, from); i >= 0 {
		f.pulled[i] = f.pulled[i] || f.own[i].Name != from
		return sourceOf(f.own[i]), true
	}
	isIt := func(path string) bool { return intake.Stem(path) == intake.Stem(name) }
	teachers := slices.Concat(f.rules.Support, f.rules.Shared, []string{f.rules.Tests.Name})
	return host.HomeworkFile{}, slices.ContainsFunc(teachers, isIt)
}

// findTeachers serves a directive in the tests or in a support file. What is already loaded, or means the submission, is empty.
func (f *files) findTeachers(name, from string, inTests bool) host.HomeworkFile {
	path := locate(name, from)
	switch {
	case path == "":
		isIt := func(path string) bool { return intake.Stem(path) == intake.Stem(name) }
		if !slices.Contains(f.wanted, name) && !slices.ContainsFunc(f.rules.Support, isIt) {
			f.wanted = append(f.wanted, name)
		}
		return host.HomeworkFile{}
	case among(f.rules.Replaced, path) || intake.SameFile(path, f.rules.Tests.Name):
		return host.HomeworkFile{}
	}
	if i := slices.IndexFunc(f.rules.Support, func(other string) bool { return intake.SameFile(path, other) }); i >= 0 {
		path = f.rules.Support[i] // a file must have one name
	}
	source := f.read(path)
	l := load{Path: path, Direct: inTests, HasTests: inTests && !among(f.rules.Support, path) && hasTests([]byte(source.Text))}
	if i := slices.IndexFunc(f.loads, func(other load) bool { return other.Path == path }); i < 0 {
		f.loads = append(f.loads, l)
	} else if inTests {
		f.loads[i] = l
	}
	if inTests && !l.HasTests {
		return host.HomeworkFile{}
	}
	return source
}

// locate finds a file as consult/1 would, or returns "".
func locate(name, from string) string {
	places := []string{name}
	if !filepath.IsAbs(name) {
		places = []string{filepath.Join(filepath.Dir(from), name), filepath.Clean(name)}
	}
	for _, place := range places {
		for _, extension := range []string{".pl", ".prolog", ""} {
			if info, err := os.Stat(place + extension); err == nil && !info.IsDir() {
				return place + extension
			}
		}
	}
	return ""
}

// read returns one of the teacher's files. If it cannot be read, its text is a directive that says so.
func (f *files) read(path string) host.HomeworkFile {
	if _, known := f.teacher[path]; !known {
		file, err := intake.ReadFile(path)
		if err != nil {
			file.Text = []byte(":- throw(" + prolog.Format(prolog.Atom(err.Error())) + ").")
		}
		f.teacher[path] = sourceOf(file)
	}
	return f.teacher[path]
}
