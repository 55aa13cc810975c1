// Package lesson reads a course and checks its exercises. It needs no operating system, so that the
// playground can use it as `chessprolog learn` does. docs/course/writing.md describes the files.
package lesson

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFile is the most bytes that a file of a course, or a student's answer, may have.
const MaxFile = 1 << 20

// Course is a folder of lessons.
type Course struct {
	Title string
	// Intro is the Markdown of the course's own README.md, after the title.
	Intro   string
	Lessons []*Lesson
}

// Lesson is a folder with a README.md.
type Lesson struct {
	Folder, Title string
	// Blocks are the page after its title, in order.
	Blocks []Block
	// Files are what a student gets: the page, the examples and the starters, but no tests and no solutions.
	Files []File
}

// File is a text file in a lesson's folder.
type File struct{ Name, Text string }

// Block is a part of a page: plain Markdown, a transcript or an exercise.
type Block struct {
	// Markdown is empty for an exercise. For a transcript it is the whole fenced block.
	Markdown string
	// Example is set for a transcript whose queries can be asked anywhere.
	Example  *Example
	Exercise *Exercise
}

// Example is what a transcript does: it loads files of its lesson, and asks queries.
type Example struct {
	Files   []string
	Queries []Query
}

// Query is one question of an example, with the reply that the page shows.
type Query struct{ Goal, Reply string }

// Exercise is a task with its three files.
type Exercise struct {
	// Name is the starter's file name less `.pl`. No other exercise of the course has it.
	Name, Title string
	// Folder is its lesson's.
	Folder string
	// Task and each of the Hints are Markdown. Later hints give more away.
	Task                     string
	Hints                    []string
	Starter, Tests, Solution string
}

// File is the name of the starter, and so of the student's answer.
func (e *Exercise) File() string { return e.Name + ".pl" }

// Exercises lists a lesson's exercises in order.
func (l *Lesson) Exercises() (all []*Exercise) {
	for _, b := range l.Blocks {
		if b.Exercise != nil {
			all = append(all, b.Exercise)
		}
	}
	return all
}

// Exercises lists the exercises of every lesson in order.
func (c *Course) Exercises() (all []*Exercise) {
	for _, l := range c.Lessons {
		all = append(all, l.Exercises()...)
	}
	return all
}

// Exercise returns the exercise of that name, or nil.
func (c *Course) Exercise(name string) *Exercise {
	for _, e := range c.Exercises() {
		if e.Name == name {
			return e
		}
	}
	return nil
}

const (
	pageName       = "README.md"
	testsSuffix    = ".plt"
	solutionSuffix = ".solution.pl"
)

// Read reads the course at the top of files. Its lessons are the folders that have a README.md, in the order of their names.
func Read(files fs.FS) (*Course, error) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, err
	}
	c := &Course{Title: "Course"}
	if text, err := readText(files, pageName); err == nil {
		if c.Title, c.Intro, err = splitTitle(pageName, text); err != nil {
			return nil, err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	taken := map[string]string{} // the folder of each exercise
	for _, entry := range entries {
		if _, err := fs.Stat(files, path.Join(entry.Name(), pageName)); err != nil || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		l, err := readLesson(files, entry.Name(), taken)
		if err != nil {
			return nil, err
		}
		c.Lessons = append(c.Lessons, l)
	}
	if len(c.Lessons) == 0 {
		return nil, errors.New("there are no lessons: a lesson is a folder with a " + pageName)
	}
	return c, nil
}

func readLesson(files fs.FS, folder string, taken map[string]string) (*Lesson, error) {
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		return nil, err
	}
	l, texts := &Lesson{Folder: folder}, map[string]string{}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || strings.HasPrefix(name, ".") || !isText(name) {
			continue
		}
		if texts[name], err = readText(files, path.Join(folder, name)); err != nil {
			return nil, err
		}
		if !strings.HasSuffix(name, testsSuffix) && !strings.Contains(name, ".solution.") {
			l.Files = append(l.Files, File{name, texts[name]})
		}
	}
	return l, (&page{lesson: l, texts: texts, taken: taken}).read()
}

func isText(name string) bool {
	switch path.Ext(name) {
	case ".md", ".pl", testsSuffix, ".txt", ".csv", ".pgn", ".epd", ".svg":
		return true
	}
	return false
}

func readText(files fs.FS, name string) (string, error) {
	if info, err := fs.Stat(files, name); err == nil && info.Size() > MaxFile {
		return "", fmt.Errorf("%s: the file is larger than 1 MB", name)
	}
	data, err := fs.ReadFile(files, name)
	return Decode(data), err
}

// Decode returns the text of a file in UTF-8, UTF-16 or Windows-1252, with every line ending as a newline.
func Decode(data []byte) string {
	fallback := unicode.UTF8.NewDecoder()
	if !utf8.Valid(data) {
		fallback = charmap.Windows1252.NewDecoder()
	}
	data, _, _ = transform.Bytes(unicode.BOMOverride(fallback), data) // the decoders replace what is not valid
	return strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n")
}
