package runner

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/text"
)

// Case is a test by expected output.
type Case struct {
	Name                string
	Goal, Input, Output string
	// File is where the goal is written, or else the file of the output.
	File string
	// IsDefault is true if the case has no goal of its own.
	IsDefault bool
}

// readCases reads a folder in which each NAME.out is the output that is wanted.
// NAME.in and NAME.goal are its input and its goal, if they exist.
func readCases(folder, defaultGoal string) (cases []Case, err error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	texts := map[string]string{}
	for _, file := range files {
		switch filepath.Ext(file.Name()) {
		case ".out", ".in", ".goal":
			if !strings.HasPrefix(file.Name(), ".") {
				texts[file.Name()], err = readCaseFile(filepath.Join(folder, file.Name()))
			}
		}
		if err != nil {
			return nil, err
		}
	}
	for _, file := range files {
		if _, isRead := texts[file.Name()]; !isRead {
			continue
		}
		name := strings.TrimSuffix(file.Name(), filepath.Ext(file.Name()))
		output, isTest := texts[name+".out"]
		if !isTest {
			return nil, fmt.Errorf("%s has no %s.out beside it, to say what output is wanted",
				filepath.Join(folder, file.Name()), name)
		}
		if file.Name() != name+".out" {
			continue
		}
		c := Case{Name: name, Input: texts[name+".in"], Output: output, File: filepath.Join(folder, name+".goal")}
		goal, hasGoal := texts[name+".goal"]
		if !hasGoal {
			goal, c.File, c.IsDefault = defaultGoal, filepath.Join(folder, file.Name()), true
		}
		c.Goal = strings.TrimSuffix(strings.TrimSpace(goal), ".")
		cases = append(cases, c)
	}
	if cases == nil {
		return nil, fmt.Errorf("%s: a folder of tests has a file NAME.out for each, with the output that is wanted", folder)
	}
	return cases, nil
}

func readCaseFile(path string) (string, error) {
	data, err := os.ReadFile(path)
	source := text.Decode(data)
	switch {
	case err != nil:
		return "", err
	case filepath.Ext(path) == ".out" && len(source) > plunit.MaxOutput:
		return "", fmt.Errorf("%s is longer than the 1 MB that a test may print", path)
	case strings.ToValidUTF8(source, "") != source:
		return "", fmt.Errorf("%s is not UTF-8; save it as that", path)
	}
	return source, nil
}

// collectCases makes a test of each case. Its goal is read as a query would be, after the answer is loaded.
func (s *Session) collectCases() {
	m, report := s.Machine, message.Of(s.Machine)
	group := &loader.Group{Name: "output", Options: term.Nil, Scope: s.TestScope()}
	for _, c := range s.trial.Cases {
		if s.window != nil && !s.window.has(c.Name) {
			continue
		}
		if !c.IsDefault {
			report.Remember(c.File, c.Goal)
		}
		goal, err := m.User.Syntax().Parse(c.Goal, &m.Store)
		if fault, isBad := errors.AsType[*syntax.Error](err); isBad {
			report.Print(message.Syntax(c.File, fault))
			continue
		}
		if query, ok := term.Match(goal.Term, term.NewAtom("?-"), 1); ok {
			goal.Term = query[0]
		}
		s.loader.Checked(message.Place{File: c.File, Pos: goal.Layout.Pos}, func() {
			test := plunit.ForOutput(m, group, c.Name, c.File, goal, c.Output)
			about := Test{Key: c.Name, Unit: group.Name, Name: c.Name, File: c.File, Settings: test.Settings(nil)}
			s.Tests = append(s.Tests, LoadedTest{Test: about, Prolog: test, input: &c.Input})
		})
	}
}
