package lesson

import (
	"fmt"
	"strings"
)

// page reads a lesson's README.md into blocks, a line at a time.
type page struct {
	file   string
	lesson *Lesson
	texts  map[string]string // the files of the folder
	taken  map[string]string // the folder of each exercise so far
	lines  []string
	next   int // the index of the first unread line
}

func newPage(file, markdown string) *page {
	return &page{file: file, lines: strings.Split(markdown, "\n")}
}

// title reads the start of the page: any front matter and comments, and then its title.
// The front matter may give that instead.
func (p *page) title() (string, error) {
	p.skipBlankLines()
	title := p.frontMatter()
	p.skipBlankLines()
	for strings.HasPrefix(p.peek(0), "<!--") {
		p.take()
		p.skipBlankLines()
	}
	switch underline := strings.TrimSpace(p.peek(1)); {
	case strings.HasPrefix(p.peek(0), "# "):
		title = strings.TrimSpace(p.take()[len("# "):])
	case underline != "" && strings.Trim(underline, "=") == "":
		title = strings.TrimSpace(p.peek(0))
		p.next += 2
	}
	if title == "" {
		return "", p.fault(0, "a page starts with its title, as in `# Lists`")
	}
	return title, nil
}

// peek returns the line that is so far after the next, or "" past the end.
func (p *page) peek(ahead int) string {
	if p.next+ahead >= len(p.lines) {
		return ""
	}
	return p.lines[p.next+ahead]
}

func (p *page) skipBlankLines() {
	for p.next < len(p.lines) && strings.TrimSpace(p.lines[p.next]) == "" {
		p.next++
	}
}

// frontMatter passes over the settings that site generators keep between two lines of --- or +++.
// It returns the title among them, or "".
func (p *page) frontMatter() (title string) {
	if p.next == len(p.lines) {
		return ""
	}
	fence := strings.TrimSpace(p.lines[p.next])
	if fence != "---" && fence != "+++" {
		return ""
	}
	for p.next++; p.next < len(p.lines); {
		line := strings.TrimRight(p.lines[p.next], " \t")
		p.next++
		if line == fence {
			return title
		}
		if key, value, _ := strings.Cut(strings.Replace(line, " =", ":", 1), ":"); key == "title" {
			title = strings.Trim(value, ` "'`)
		}
	}
	return ""
}

func (p *page) fault(index int, format string, args ...any) error {
	return fmt.Errorf("%s:%d:1: %s", p.file, index+1, fmt.Sprintf(format, args...))
}

func (p *page) read() (err error) {
	if p.lesson.Title, err = p.title(); err != nil {
		return err
	}
	var prose []string
	flush := func() {
		if text := strings.TrimSpace(strings.Join(prose, "\n")); text != "" {
			p.lesson.Blocks = append(p.lesson.Blocks, Block{Markdown: text})
		}
		prose = nil
	}
	for p.next < len(p.lines) {
		e, err := p.exercise()
		if err != nil {
			return err
		}
		block := Block{Exercise: e}
		if e == nil {
			block.Markdown = p.take()
			block.Example = p.example(block.Markdown)
		}
		if e == nil && block.Example == nil {
			prose = append(prose, block.Markdown)
			continue
		}
		flush()
		p.lesson.Blocks = append(p.lesson.Blocks, block)
	}
	flush()
	return nil
}

// take returns the next line, or the whole fenced block or HTML comment that starts there,
// so that nothing inside one is taken for a heading.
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
	if strings.HasPrefix(line, "<!--") {
		for p.next < len(p.lines) && !strings.Contains(p.lines[p.next-1], "-->") {
			p.next++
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
