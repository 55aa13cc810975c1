package lesson

import (
	"fmt"
	"path"
	"strings"
)

// page reads a lesson's README.md into blocks, a line at a time.
type page struct {
	lesson *Lesson
	texts  map[string]string // the files of the folder
	taken  map[string]string // the folder of each exercise so far
	lines  []string
	next   int // the index of the first unread line
}

const exerciseHeading = "### Exercise:"

func splitTitle(file, text string) (title, rest string, err error) {
	first, rest, _ := strings.Cut(strings.TrimLeft(text, " \t\n"), "\n")
	title, ok := strings.CutPrefix(first, "# ")
	if !ok {
		return "", "", fmt.Errorf("%s:1:1: a page starts with its title, as in `# Lists`", file)
	}
	return strings.TrimSpace(title), strings.TrimSpace(rest), nil
}

func (p *page) file() string { return path.Join(p.lesson.Folder, pageName) }

func (p *page) fault(index int, format string, args ...any) error {
	return fmt.Errorf("%s:%d:1: %s", p.file(), index+1, fmt.Sprintf(format, args...))
}

func (p *page) read() (err error) {
	if p.lesson.Title, _, err = splitTitle(p.file(), p.texts[pageName]); err != nil {
		return err
	}
	p.lines = strings.Split(p.texts[pageName], "\n")
	for strings.TrimSpace(p.take()) == "" { // up to the title, and past it
	}
	var prose []string
	flush := func() {
		if text := strings.TrimSpace(strings.Join(prose, "\n")); text != "" {
			p.lesson.Blocks = append(p.lesson.Blocks, Block{Markdown: text})
		}
		prose = nil
	}
	for p.next < len(p.lines) {
		if strings.HasPrefix(p.lines[p.next], exerciseHeading) {
			flush()
			e, err := p.exercise()
			if err != nil {
				return err
			}
			p.lesson.Blocks = append(p.lesson.Blocks, Block{Exercise: e})
		} else if text := p.take(); p.example(text) != nil {
			flush()
			p.lesson.Blocks = append(p.lesson.Blocks, Block{Markdown: text, Example: p.example(text)})
		} else {
			prose = append(prose, text)
		}
	}
	flush()
	return nil
}

// take returns the next line, or the whole fenced block that starts there, so that nothing inside one is taken for a heading.
func (p *page) take() string {
	start := p.next
	p.next++
	line := p.lines[start]
	if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
		fence := line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
		for closed := false; !closed && p.next < len(p.lines); p.next++ {
			closed = strings.HasPrefix(p.lines[p.next], fence)
		}
	}
	return strings.Join(p.lines[start:p.next], "\n")
}

// example returns what a fenced block does if it is a plain session: `$ chessprolog`, files of the lesson, and then queries.
func (p *page) example(block string) *Example {
	lines := strings.Split(block, "\n")
	if len(lines) < 4 || strings.TrimSpace(lines[0]) != "```console" || !strings.HasPrefix(lines[2], "?- ") {
		return nil
	}
	command := strings.Fields(lines[1])
	if len(command) < 2 || command[0] != "$" || command[1] != "chessprolog" {
		return nil
	}
	example := &Example{Files: command[2:]}
	for _, name := range example.Files {
		if _, ok := p.texts[name]; !ok {
			return nil
		}
	}
	session := "\n" + strings.Join(lines[2:len(lines)-1], "\n")
	if strings.Contains(session, "] ?- ") { // the debugger's prompt: its keys cannot be replayed
		return nil
	}
	for _, exchange := range strings.Split(session, "\n?- ")[1:] {
		goal, reply, _ := strings.Cut(exchange, "\n")
		example.Queries = append(example.Queries, Query{strings.TrimSpace(goal), strings.TrimRight(reply, " \n")})
	}
	return example
}

// exercise reads from an exercise's heading to the next heading.
func (p *page) exercise() (*Exercise, error) {
	heading := p.next
	e := &Exercise{Folder: p.lesson.Folder, Title: strings.TrimSpace(strings.TrimPrefix(p.take(), exerciseHeading))}
	var task []string
	for p.next < len(p.lines) && !isHeading(p.lines[p.next]) {
		if !strings.HasPrefix(p.lines[p.next], "<details>") {
			task = append(task, p.take())
			continue
		}
		hint, err := p.hint()
		if err != nil {
			return nil, err
		}
		e.Hints = append(e.Hints, hint)
	}
	e.Task = strings.TrimSpace(strings.Join(task, "\n"))

	before, _, found := strings.Cut(e.Task, ".pl)")
	link := strings.LastIndex(before, "](")
	if !found || link < 0 {
		return nil, p.fault(heading, "an exercise needs a link to its starter, as in [last.pl](last.pl)")
	}
	e.Name = strings.TrimPrefix(before[link+2:], "./")
	if folder, ok := p.taken[e.Name]; ok {
		return nil, p.fault(heading, "there is already an exercise %s in %s", e.File(), folder)
	}
	p.taken[e.Name] = e.Folder
	for i, text := range []*string{&e.Starter, &e.Tests, &e.Solution} {
		name := e.Name + []string{".pl", testsSuffix, solutionSuffix}[i]
		if *text, found = p.texts[name]; !found {
			return nil, p.fault(heading, "this exercise needs the file %s beside the page", name)
		}
	}
	return e, nil
}

func isHeading(line string) bool {
	return strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "## ") || strings.HasPrefix(line, "### ")
}

// hint reads a <details> element, and returns what follows its summary.
func (p *page) hint() (string, error) {
	start := p.next
	var lines []string
	for p.next < len(p.lines) && !isHeading(p.lines[p.next]) {
		text, closed := strings.CutSuffix(strings.TrimRight(p.take(), " \t"), "</details>")
		if lines = append(lines, text); closed {
			text = strings.TrimPrefix(strings.Join(lines, "\n"), "<details>")
			if _, body, ok := strings.Cut(text, "</summary>"); ok {
				text = body
			}
			return strings.TrimSpace(text), nil
		}
	}
	return "", p.fault(start, "this hint has no </details>")
}
