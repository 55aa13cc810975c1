package site

import (
	"io/fs"
	"path"

	"chessprolog/internal/lesson"
)

// This file has the course as the page reads it. src/course/types.ts has the same types.

type courseView struct {
	Title   string       `json:"title"`
	Intro   string       `json:"intro"`
	Lessons []lessonView `json:"lessons"`
}

type lessonView struct {
	Folder string            `json:"folder"`
	Title  string            `json:"title"`
	Blocks []blockView       `json:"blocks"`
	Files  map[string]string `json:"files"`
}

// blockView has one of its fields.
type blockView struct {
	Prose    string        `json:"prose,omitempty"`
	Example  *exampleView  `json:"example,omitempty"`
	Exercise *exerciseView `json:"exercise,omitempty"`
}

type exampleView struct {
	Load    []string    `json:"load"`
	Queries []queryView `json:"queries"`
}

type queryView struct {
	Goal  string `json:"goal"`
	Reply string `json:"reply"`
}

type exerciseView struct {
	File  string   `json:"file"`
	Task  string   `json:"task"`
	Hints []string `json:"hints"`
	// Anchor names its heading in an address.
	Anchor string `json:"anchor"`
	Bare   bool   `json:"bare"`
	// HandOuts name files of the lesson. Their texts are there, and not once for each exercise.
	HandOuts []string `json:"handOuts"`
	// Source goes back to the engine with each answer that is to be checked.
	Source lesson.Exercise `json:"source"`
}

// render turns the course's Markdown into HTML. It adds its warnings to the site, and the files that are linked to.
func render(s *Site, course *lesson.Course, files fs.FS) courseView {
	links := newLinker(s, course, files)
	front := newPage(links, nil, frontPageOf(files))
	view := courseView{Title: front.plainTitle(course.Title), Intro: front.html(course.Intro)}
	for _, l := range course.Lessons {
		view.Lessons = append(view.Lessons, renderLesson(newPage(links, l, path.Join(l.Folder, l.Page)), l))
	}
	links.checkAnchors()
	return view
}

func frontPageOf(files fs.FS) string {
	entries, _ := fs.ReadDir(files, ".") // the course has just been read from it
	for _, entry := range entries {
		if isPage(entry.Name()) {
			return entry.Name()
		}
	}
	return ""
}

func renderLesson(p *page, l *lesson.Lesson) lessonView {
	title := p.plainTitle(l.Title)
	view := lessonView{Folder: l.Folder, Title: title, Blocks: []blockView{}, Files: map[string]string{}}
	p.addAnchor(title)
	for _, file := range l.Files {
		if isForPlayground(file.Name) {
			view.Files[file.Name] = file.Text
		}
	}
	for _, b := range l.Blocks {
		switch {
		case b.Exercise != nil:
			view.Blocks = append(view.Blocks, blockView{Exercise: renderExercise(p, b.Exercise)})
		case b.Example != nil:
			view.Blocks = append(view.Blocks, blockView{Example: renderExample(b.Example)})
		default:
			view.Blocks = append(view.Blocks, blockView{Prose: p.html(b.Markdown)})
		}
	}
	return view
}

// isForPlayground reports whether a lesson's file is a Prolog program, or data for one.
func isForPlayground(name string) bool { return !isPage(name) && path.Ext(name) != ".go" }

func renderExample(example *lesson.Example) *exampleView {
	view := &exampleView{Load: append([]string{}, example.Files...)}
	for _, query := range example.Queries {
		view.Queries = append(view.Queries, queryView(query))
	}
	return view
}

func renderExercise(p *page, e *lesson.Exercise) *exerciseView {
	view := &exerciseView{File: e.File(), Hints: []string{}, HandOuts: []string{}, Source: *e}
	view.Bare = e.Language == lesson.Prolog && e.Bare()
	view.Source.Title = p.plainTitle(e.Title)
	view.Anchor = p.exerciseAnchor(view.Source.Title)
	view.Task = p.html(e.Task)
	for _, hint := range e.Hints {
		view.Hints = append(view.Hints, p.html(hint))
	}
	for _, file := range e.HandOuts {
		view.HandOuts = append(view.HandOuts, file.Name)
	}
	view.Source.Task, view.Source.Hints, view.Source.HandOuts = "", nil, nil
	return view
}
