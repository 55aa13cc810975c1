package homework

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/shield"
	"chessprolog/internal/text"
)

// Test is a test that is not blocked, ready to run behind the shield.
type Test struct {
	plunit.Test
	plunit.Weight
	// Key is the same for the same test in every load.
	Key string
}

// marker starts a comment that gives the next test options which SWI-Prolog would refuse.
const marker = "grade:"

// Collect lists the teacher's tests, and reports what is wrong with their options. texts has the files that they may be in.
func Collect(m *machine.Machine, texts map[string]string) (all []Test) {
	comments, twins := map[string]map[int]string{}, map[message.Place]int{}
	lines := map[string][]string{}
	used := map[message.Place]bool{}
	for _, t := range plunit.All(m) {
		if !t.Group.Scope.Private { // the student's own
			continue
		}
		at := t.Place()
		if comments[at.File] == nil {
			comments[at.File] = map[int]string{}
			if strings.Contains(texts[at.File], marker) {
				lines[at.File] = strings.Split(texts[at.File], "\n")
				comments[at.File] = markedLines(lines[at.File])
			}
		}
		var extra []term.Term
		for line := at.Pos.Line; line > 0 && len(comments[at.File]) > 0; line-- {
			if line < at.Pos.Line && !strings.HasPrefix(strings.TrimSpace(lines[at.File][line-1]), "%") {
				break
			}
			if text, ok := comments[at.File][line]; ok {
				here := message.Place{File: at.File, Pos: syntax.Pos{Line: line, Column: 1}}
				used[here] = true
				loader.Of(m).Checked(here, func() { extra = append(extra, readComment(m, text)...) })
			}
		}
		twins[at]++
		loader.Of(m).Checked(at, func() {
			if weight := t.Weight(extra); !weight.Blocked {
				all = append(all, Test{Test: t.Behind(shield.Of(m)), Weight: weight, Key: fmt.Sprint(at, " ", twins[at])})
			}
		})
	}
	for _, file := range slices.Sorted(maps.Keys(comments)) {
		for _, line := range slices.Sorted(maps.Keys(comments[file])) {
			if here := (message.Place{File: file, Pos: syntax.Pos{Line: line, Column: 1}}); !used[here] {
				message.Of(m).Warn(here, "this comment has no effect",
					"put it right above a test, or at the end of its first line")
			}
		}
	}
	return all
}

// markedLines returns what follows the marker on each line that has it in a comment, by line number.
func markedLines(lines []string) map[int]string {
	marked := map[int]string{}
	for i, line := range lines {
		if at := strings.LastIndexByte(line, '%'); at >= 0 {
			if text, ok := strings.CutPrefix(strings.TrimSpace(line[at+1:]), marker); ok {
				marked[i+1] = text
			}
		}
	}
	return marked
}

func readComment(m *machine.Machine, text string) []term.Term {
	refusal := term.SyntaxError("grade_comment").Because("write this comment as % " + marker + " points(2), hidden")
	sentence, err := syntax.NewDialect().Parse("["+strings.TrimSuffix(text, ".")+"]", &m.Store)
	if err != nil || !term.IsList(sentence.Term) {
		panic(refusal)
	}
	options := term.MustList(sentence.Term)
	for _, option := range options {
		if _, isPoints := term.Match(option, term.NewAtom("points"), 1); !isPoints && !term.Is(option, term.NewAtom("hidden")) {
			panic(refusal)
		}
	}
	return options
}

// LoadTests loads a file of tests ahead of the program. It must be called inside a query.
func LoadTests(m *machine.Machine, file File) []Test {
	l, s := loader.Of(m), shield.Of(m)
	source := text.Decode([]byte(file.Text))
	minder := Minder{Machine: m, Time: Unlimited, Abandoned: func(message.Place, Cause, string) {}}
	l.Rewrite, l.Directive, s.Trusted = s.Exempt, minder.Run, true
	defer func() { l.Rewrite, l.Directive, s.Trusted = nil, nil, false }()
	plunit.Reserve(m, true)
	s.Tests.SetSyntax(m.User.Syntax())
	l.ConsultInto(s.Tests, file.Name, source)
	s.Share(s.Tests, false)
	return Collect(m, map[string]string{file.Name: source})
}
