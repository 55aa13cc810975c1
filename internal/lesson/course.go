// Package lesson reads a course and checks its exercises. It needs no operating system, so that the
// playground can use it as `chessprolog learn` does. docs/course/writing.md describes the files.
//
// Start with [Read], and then [Exercise.Check]. The package gotest checks the exercises in Go.
package lesson

// MaxFile is the most bytes that a file of a course, or a student's answer, may have.
const MaxFile = 1 << 20

// Course is a folder of lessons.
type Course struct {
	Title string
	// Intro is the Markdown of the course's own README.md, after the title.
	Intro   string
	Lessons []*Lesson
	// Shared has the files of a course with Go exercises that belong to no lesson: its go.mod and go.sum,
	// and the packages that the lessons import. Their names are paths from the top of the course.
	Shared []File
	// Warnings name the files that were read in spite of a fault.
	Warnings []string
}

// Lesson is a folder with a README.md.
type Lesson struct {
	Folder, Title string
	// Page is the name of its README.md, in the case that the teacher typed.
	Page string
	// Blocks are the page after its title, in order.
	Blocks []Block
	// Files are what a student gets: the page, the examples and the starters, but no solutions and no plunit tests.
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

// Language is what an exercise is answered in.
type Language string

// The languages of exercises.
const (
	Prolog Language = "prolog"
	Go     Language = "go"
)

// suffixes are what follow an exercise's name in the names of its files.
type suffixes struct{ starter, tests, solution string }

func (l Language) suffixes() suffixes {
	if l == Go {
		return suffixes{".go", "_test.go", ".solution.go"}
	}
	return suffixes{".pl", testsSuffix, ".solution.pl"}
}

// Exercise is a task with its three files.
type Exercise struct {
	// Name is the starter's file name less its extension. No other exercise of the course has it.
	Name, Title string
	Language    Language
	// Folder is its lesson's.
	Folder string
	// Task and each of the Hints are Markdown. Later hints give more away.
	Task                     string
	Hints                    []string
	Starter, Tests, Solution string
	// HandOuts are the other files of its lesson, which an answer may load and read. No tests or solution is among them.
	HandOuts []File

	// testsAlone is true if an answer is not also compared with the solution.
	testsAlone bool
}

// File is the name of the starter, and so of the student's answer.
func (e *Exercise) File() string { return e.Name + e.Language.suffixes().starter }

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
