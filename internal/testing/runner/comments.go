package runner

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/shield"
	"chessprolog/internal/text"
)

// What SWI-Prolog would refuse as an option is said in a comment, so that the file stays plain plunit.

// instruction is a line of a comment that is meant for the runner, such as `% ban: last/2`.
type instruction struct {
	word, rest string // the word is in lower case
	line       int
}

// instructionLine takes any case and any spacing, so that a near miss is read or refused, and never passed over.
var instructionLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^[\s%/*!]*(?:` +
		`(grade|ban|require)\s*:(.*)` +
		`|(grade)[\s=-]+((?:points\s*\(|(?:hidden|free)\s*(?:[,.]|$)).*)` +
		`|(ban|require)\s+(\S+/\d+[\s,]*(?:\S+/\d+[\s,.]*)*)` +
		`|(bare|isolate)\s*\.?\s*)$`)
})

func instructionsIn(comments []syntax.Comment) (all []instruction) {
	for _, comment := range comments {
		for n, line := range strings.Split(strings.TrimSuffix(comment.Text, "*/"), "\n") {
			if parts := instructionLine().FindStringSubmatch(strings.TrimRight(line, "* \t")); parts != nil {
				word := strings.ToLower(parts[1] + parts[3] + parts[5] + parts[7])
				rest := strings.TrimSuffix(strings.TrimSpace(parts[2]+parts[4]+parts[6]), ".")
				all = append(all, instruction{word, rest, comment.Start.Line + n})
			}
		}
	}
	return all
}

func (f File) instructions() []instruction {
	return instructionsIn(syntax.Comments(text.Decode(f.content())))
}

// SaysBare reports whether a file of tests has the comment `% bare`.
func SaysBare(file File) bool {
	return slices.ContainsFunc(file.instructions(), func(said instruction) bool { return said.word == "bare" })
}

// ReadRules obeys the comments `% ban:`, `% require:`, `% bare` and `% isolate` in a file of tests.
func (r *Runner) ReadRules(file File) error {
	for _, said := range file.instructions() {
		var err error
		switch said.word {
		case "bare":
			r.Bare = true
		case "isolate":
			r.Isolate = true
		case "ban":
			err = r.Ban(said.rest)
		case "require":
			err = r.Require(said.rest)
		}
		if err != nil {
			return fmt.Errorf("%s:%d:1: %w", file.Label(), said.line, err)
		}
	}
	return nil
}

// Ban forbids the answer a list of library predicates, such as "last/2, cut".
func (r *Runner) Ban(list string) error {
	return r.addRule(&r.Banned, list, shield.CanBan, "there is no built-in predicate %s to ban")
}

// Require says that a list of predicates is the homework.
func (r *Runner) Require(list string) error {
	return r.addRule(&r.Required, list, shield.CanRequire, "%s cannot be required, since no program may define it")
}

func (r *Runner) addRule(
	rule *[]shield.Predicate, list string, isPossible func(*machine.Machine, shield.Predicate) bool, refusal string,
) error {
	predicates, err := shield.ParsePredicates(list)
	if err != nil {
		return err
	}
	m, err := r.NewMachine(false) // a ban of what is left out anyway is harmless
	if err != nil {
		return err
	}
	for _, p := range predicates {
		if !isPossible(m, p) {
			return fmt.Errorf(refusal, p)
		}
	}
	*rule = append(*rule, predicates...)
	return nil
}

// gradeComments gives the `% grade:` comments of a session's files to their tests.
type gradeComments struct {
	session *Session
	files   map[string]*commentedFile
}

type commentedFile struct {
	endingOn map[int]syntax.Comment // the comments that have their lines to themselves, by their last line
	grades   map[int]instruction    // by line
	used     map[int]bool
}

func (g *gradeComments) file(label string) *commentedFile {
	if g.files == nil {
		g.files = map[string]*commentedFile{}
	}
	if g.files[label] != nil {
		return g.files[label]
	}
	f := &commentedFile{map[int]syntax.Comment{}, map[int]instruction{}, map[int]bool{}}
	g.files[label] = f
	e := g.session.folder.labelled(label)
	if e == nil || e.author == shield.Student {
		return f
	}
	comments := syntax.Comments(e.source())
	for _, comment := range comments {
		if !comment.FollowsCode {
			f.endingOn[comment.End.Line] = comment
		}
	}
	for _, said := range instructionsIn(comments) {
		if said.word == "grade" {
			f.grades[said.line] = said
		}
	}
	return f
}

// optionsOf reads the comments that stand right above a test, or on one of its lines.
func (g *gradeComments) optionsOf(t plunit.Test) (options []term.Term) {
	at := t.Place()
	f := g.file(at.File)
	first, last := at.Pos.Line, max(at.Pos.Line, t.Extent().To.Pos().Line)
	for above, ok := f.endingOn[first-1]; ok; above, ok = f.endingOn[first-1] {
		first = above.Start.Line
	}
	for line := first; line <= last; line++ {
		if said, ok := f.grades[line]; ok {
			f.used[line] = true
			g.session.loader.Checked(lineOf(at.File, line), func() {
				options = append(options, gradeOptions(g.session.Machine, said.rest)...)
			})
		}
	}
	return options
}

func lineOf(file string, line int) message.Place {
	return message.Place{File: file, Pos: syntax.Pos{Line: line, Column: 1}}
}

// refuseUnused reports the comments that belong to no test, since a test that is meant to be hidden would be shown.
func (g *gradeComments) refuseUnused() {
	s := g.session
	if s.window != nil || len(OfKind(s.TeacherFaults, LoadError)) > 0 { // its test may not have been read
		return
	}
	g.file(s.folder.tests.label)
	for _, label := range slices.Sorted(maps.Keys(g.files)) {
		f := g.files[label]
		for _, line := range slices.Sorted(maps.Keys(f.grades)) {
			if !f.used[line] {
				message.Of(s.Machine).Print(message.Message{
					Place: lineOf(label, line),
					Text:  "this comment belongs to no test",
					Hint:  "put it right above a test, with no blank line between, or at the end of its first line",
				})
			}
		}
	}
}

func gradeOptions(m *machine.Machine, list string) []term.Term {
	refusal := term.SyntaxError("grade_comment").
		Because("write this comment as % grade: points(2), hidden; it takes points(N), hidden and free")
	sentence, err := syntax.NewDialect().Parse("["+strings.ToLower(list)+"]", &m.Store)
	if err != nil || !term.IsList(sentence.Term) {
		panic(refusal)
	}
	options := term.MustList(sentence.Term)
	for _, option := range options {
		_, isPoints := term.Match(option, term.NewAtom("points"), 1)
		if !isPoints && !term.Is(option, term.NewAtom("hidden")) && !term.Is(option, term.NewAtom("free")) {
			panic(refusal)
		}
	}
	return options
}
