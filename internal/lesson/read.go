package lesson

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"chessprolog/internal/text"
)

const (
	pageName    = "README.md"
	testsSuffix = ".plt"
)

// reader reads the files of one course.
type reader struct {
	files  fs.FS
	course *Course
	taken  map[string]string // the folder of each exercise so far
}

// Read reads the course at the top of files. Its lessons are the folders that have a README.md,
// in the order of their names.
func Read(files fs.FS) (*Course, error) {
	r := &reader{files: files, course: &Course{Title: "Course"}, taken: map[string]string{}}
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, err
	}
	if err := r.readIntro(pageAmong(entries)); err != nil {
		return nil, err
	}
	var others []string
	for _, entry := range entries {
		folder := entry.Name()
		inside, err := fs.ReadDir(files, folder)
		if err != nil || strings.HasPrefix(folder, ".") {
			continue
		}
		if pageAmong(inside) == "" {
			others = append(others, folder)
		} else if err := r.readLesson(folder, inside); err != nil {
			return nil, err
		}
	}
	if len(r.course.Lessons) == 0 {
		return nil, errors.New("there are no lessons: a lesson is a folder with a " + pageName)
	}
	if hasGo(r.course.Exercises()) {
		err = r.readShared(others)
	}
	return r.course, err
}

// pageAmong returns the name of the README.md among entries, or "".
func pageAmong(entries []fs.DirEntry) string {
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), pageName) {
			return entry.Name()
		}
	}
	return ""
}

func hasGo(exercises []*Exercise) bool {
	return slices.ContainsFunc(exercises, func(e *Exercise) bool { return e.Language == Go })
}

func (r *reader) readIntro(name string) error {
	if name == "" {
		return nil
	}
	markdown, err := r.readText(name)
	if err != nil {
		return err
	}
	p := newPage(name, markdown)
	if r.course.Title, err = p.title(); err != nil {
		return err
	}
	r.course.Intro = strings.TrimSpace(strings.Join(p.lines[p.next:], "\n"))
	return nil
}

func (r *reader) readLesson(folder string, entries []fs.DirEntry) (err error) {
	l, texts := &Lesson{Folder: folder, Page: pageAmong(entries)}, map[string]string{}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || strings.HasPrefix(name, ".") || !isText(name) {
			continue
		}
		if texts[name], err = r.readText(path.Join(folder, name)); err != nil {
			return err
		}
	}
	p := newPage(path.Join(folder, l.Page), texts[l.Page])
	p.lesson, p.texts, p.taken = l, texts, r.taken
	if err := p.read(); err != nil {
		return err
	}
	exercises := l.Exercises()
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if isUnusedTest(name, exercises) {
			return fmt.Errorf("%s:1:1: no exercise uses this file: the page needs a heading such as "+
				"`### Exercise: Title`, and under it a link to the starter", path.Join(folder, name))
		}
		isTeachers := path.Ext(name) == testsSuffix || strings.Contains(name, ".solution.")
		if !isTeachers && (path.Ext(name) != ".go" || hasGo(exercises)) {
			l.Files = append(l.Files, File{name, texts[name]})
		}
	}
	for _, e := range exercises {
		isNoHandOut := func(f File) bool { return f.Name == e.File() || f.Name == l.Page }
		e.HandOuts = slices.DeleteFunc(slices.Clone(l.Files), isNoHandOut)
	}
	r.course.Lessons = append(r.course.Lessons, l)
	return nil
}

// isUnusedTest reports whether a file has tests for an exercise that the page lacks.
// Go tests may be for any Go file, so there it is the solution that tells.
func isUnusedTest(file string, exercises []*Exercise) bool {
	name, found := strings.CutSuffix(file, Prolog.suffixes().tests)
	if !found {
		name, found = strings.CutSuffix(file, Go.suffixes().solution)
	}
	return found && !slices.ContainsFunc(exercises, func(e *Exercise) bool { return e.Name == name })
}

// readShared reads the module's own files, and the Go files in the folders that are no lessons.
func (r *reader) readShared(folders []string) error {
	names, _ := fs.Glob(r.files, "go.*") // the pattern is well formed
	for _, folder := range folders {
		entries, _ := fs.ReadDir(r.files, folder) // it has just been read
		for _, entry := range entries {
			names = append(names, path.Join(folder, entry.Name()))
		}
	}
	for _, name := range names {
		if name != "go.mod" && name != "go.sum" && path.Ext(name) != ".go" {
			continue
		}
		content, err := r.readText(name)
		if err != nil {
			return err
		}
		r.course.Shared = append(r.course.Shared, File{name, content})
	}
	return nil
}

func isText(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".pl", testsSuffix, ".go", ".txt", ".csv", ".pgn", ".epd", ".svg":
		return true
	}
	return false
}

// readText returns a file of the course as UTF-8. The course format also allows Windows-1252. Since no mark
// tells that from another code page, such a file gets a warning at its first doubtful character.
func (r *reader) readText(name string) (string, error) {
	if info, err := fs.Stat(r.files, name); err == nil && info.Size() > MaxFile {
		return "", fmt.Errorf("%s: the file is larger than 1 MB", name)
	}
	data, err := fs.ReadFile(r.files, name)
	content := text.Decode(data)
	if err != nil || utf8.ValidString(content) {
		return content, err
	}
	fault := text.Check(name, content)
	r.course.Warnings = append(r.course.Warnings, fault.Error()+"; for now it is read as Windows-1252")
	return charmap.Windows1252.NewDecoder().String(content)
}
