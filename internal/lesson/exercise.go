package lesson

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// heading returns the level and the text of a Markdown heading. Any other line has level 0.
func heading(line string) (level int, text string) {
	rest := strings.TrimLeft(line, "#")
	if !strings.HasPrefix(rest, " ") {
		return 0, ""
	}
	return len(line) - len(rest), strings.TrimSpace(rest)
}

// exerciseTitle returns what follows the word Exercise, and any number, in the text of a heading.
// The heading may be bold, and may have a number before that word.
func exerciseTitle(text string) (title string, ok bool) {
	const word = "exercise"
	text = strings.TrimLeft(strings.ReplaceAll(text, "**", ""), "0123456789.) ")
	if len(text) < len(word) || !strings.EqualFold(text[:len(word)], word) {
		return "", false
	}
	rest := text[len(word):]
	if next, _ := utf8.DecodeRuneInString(rest); unicode.IsLetter(next) {
		return "", false
	}
	number, title, hasColon := strings.Cut(rest, ":")
	if !hasColon || len(strings.Fields(number)) > 1 {
		title = strings.TrimLeft(strings.TrimLeft(rest, " 0123456789."), ")-–— ")
	}
	return cmp.Or(strings.TrimSpace(title), text), true
}

// endsSection reports whether the next line is past an exercise whose heading has that level.
func (p *page) endsSection(level int) bool {
	if p.next == len(p.lines) {
		return true
	}
	next, text := heading(p.lines[p.next])
	_, isExercise := exerciseTitle(text)
	return next > 0 && (next <= level || isExercise)
}

// exercise reads the exercise that starts at the next line, or returns nil if none does.
// A section on an exercise for paper, which has no files, is prose. Under `### Exercise:` that is an error.
func (p *page) exercise() (*Exercise, error) {
	start := p.next
	level, text := heading(p.lines[start])
	title, ok := exerciseTitle(text)
	if level == 0 || !ok {
		return nil, nil
	}
	p.next++
	e := &Exercise{Folder: p.lesson.Folder, Title: title}
	fault := p.readTask(e, level)
	e.Name, e.Language = p.starterIn(e.Task)
	if !p.hasTeachersFile(e.Name, e.Language) && !strings.HasPrefix(p.lines[start], "### Exercise:") {
		p.next = start
		return nil, nil
	}
	return e, cmp.Or(fault, p.findFiles(e, start))
}

func (p *page) readTask(e *Exercise, level int) (fault error) {
	var task []string
	for fault == nil && !p.endsSection(level) {
		if strings.HasPrefix(p.lines[p.next], "<details>") {
			var hint string
			hint, fault = p.hint(level)
			e.Hints = append(e.Hints, hint)
		} else if part := p.take(); !isComment(part) {
			task = append(task, part)
		}
	}
	e.Task = strings.TrimSpace(strings.Join(task, "\n"))
	return fault
}

func isComment(part string) bool {
	_, after, closed := strings.Cut(part, "-->")
	return strings.HasPrefix(part, "<!--") && closed && strings.TrimSpace(after) == ""
}

// starterIn returns the first file that a task links to which is Prolog, or is Go with tests or a solution.
func (p *page) starterIn(task string) (name string, language Language) {
	for _, link := range strings.Split(task, "](")[1:] {
		target, _, _ := strings.Cut(strings.TrimPrefix(link, "./"), ")")
		target, _, _ = strings.Cut(target, ` "`) // the link's title
		if name, ok := strings.CutSuffix(target, ".pl"); ok {
			return name, Prolog
		}
		if name, ok := strings.CutSuffix(target, ".go"); ok && p.hasTeachersFile(name, Go) {
			return name, Go
		}
	}
	return "", Prolog
}

func (p *page) hasTeachersFile(name string, language Language) bool {
	_, hasTests := p.texts[name+language.suffixes().tests]
	_, hasSolution := p.texts[name+language.suffixes().solution]
	return hasTests || hasSolution
}

// findFiles gives e the texts of its three files. Its heading is at that index.
func (p *page) findFiles(e *Exercise, heading int) (missing error) {
	if e.Name == "" {
		return p.fault(heading, "an exercise needs a link to its starter, as in [last.pl](last.pl)")
	}
	if folder, ok := p.taken[e.Name]; ok {
		return p.fault(heading, "there is already an exercise %s in %s", e.File(), folder)
	}
	p.taken[e.Name] = e.Folder
	file := func(suffix string) string {
		content, found := p.texts[e.Name+suffix]
		if !found && missing == nil {
			missing = p.fault(heading, "this exercise needs the file %s beside the page", e.Name+suffix)
		}
		return content
	}
	suffixes := e.Language.suffixes()
	e.Starter, e.Tests, e.Solution = file(suffixes.starter), file(suffixes.tests), file(suffixes.solution)
	return missing
}

// hint reads a <details> element, and returns what follows its summary.
func (p *page) hint(level int) (string, error) {
	start := p.next
	var lines []string
	for !p.endsSection(level) {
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
