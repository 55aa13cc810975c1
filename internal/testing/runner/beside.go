package runner

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/testing/shield"
)

// A file that the tests load, and that lies beside them, is a hand-out: it is there for a student who has none.
// But a model answer or a starter must not stand in for the student's work, so the guard withdraws those.

// addFiles notes the files that the teacher's code loads, and takes those that lie beside it into the exam.
// With an empty answer, whatever asks is the teacher's code.
func (g *Guard) addFiles(report Report, isEmpty bool) (changed bool) {
	for _, r := range report.Requests {
		if r.Opened || !r.ByTeacher && !isEmpty || strings.HasPrefix(r.Name, "library(") {
			continue
		}
		if slices.Contains(g.Asked, r.Name) {
			continue
		}
		g.Asked, changed = append(g.Asked, r.Name), true
		file, exists := g.Beside(r.Name, r.From)
		isKnown := Find(slices.Concat(g.HandOuts, g.Available, g.homework, []File{g.Tests}), r.Name, "") >= 0
		switch {
		case !exists || isKnown:
		case g.isSolution(file):
			g.homework = append(g.homework, file)
		default:
			g.Available, g.beside = append(g.Available, file), append(g.beside, file.Label())
		}
	}
	return changed
}

// isSolution reports whether a file beside the tests is one of the solution's, or a starter for it.
// A solution of several files may have copies of the hand-outs among them, which students need not hand in.
func (g *Guard) isSolution(file File) bool {
	if g.Solution == nil {
		return false
	}
	programs := g.Solution.Programs
	i := Find(programs, file.Name, "")
	return len(programs) == 1 && (i == 0 || sameText(programs[0], file)) || i >= 0 && !sameText(programs[i], file)
}

// addTestFiles makes a secret of each file that proves to have tests in it.
func (g *Guard) addTestFiles() (changed bool, err error) {
	for _, o := range g.Reference.Outcomes {
		if file, ok := g.remove(o.File); ok {
			g.MoreTests, changed = append(g.MoreTests, file), true
			err = errors.Join(err, g.ReadRules(file))
		}
	}
	return changed, err
}

// remove takes a file that was found beside the tests out of those that students may use.
func (g *Guard) remove(label string) (File, bool) {
	i := slices.IndexFunc(g.Available, func(f File) bool { return f.Label() == label })
	if i < 0 || !slices.Contains(g.beside, label) {
		return File{}, false
	}
	file := g.Available[i]
	g.Available = slices.Delete(g.Available, i, i+1)
	g.beside = slices.DeleteFunc(g.beside, func(other string) bool { return other == label })
	return file, true
}

// filesCalled lists the files beside the tests that define what a test calls.
func (g *Guard) filesCalled(gift Outcome) (labels []string) {
	for _, call := range gift.Calls {
		if slices.Contains(g.beside, call.File) && !slices.Contains(labels, call.File) {
			labels = append(labels, call.File)
		}
	}
	return labels
}

// withdraw takes files beside the tests out of the exam, since they are the students' to write.
func (g *Guard) withdraw(labels []string) (changed bool) {
	for _, label := range labels {
		if file, ok := g.remove(label); ok {
			g.homework, changed = append(g.homework, file), true
			g.Notes = append(g.Notes, label+" is the students' to write, so yours is left out")
		}
	}
	return changed
}

// copies counts the answers that have a file with the name of one of the teacher's, by its label.
type copies struct {
	handedIn, rewritten map[string]int
	answers             int
}

func (g *Guard) countCopies() copies {
	c := copies{handedIn: map[string]int{}, rewritten: map[string]int{}}
	given := slices.Concat(g.HandOuts, g.Available)
	if len(given) == 0 {
		return c
	}
	for answer := range g.Class {
		c.answers++
		own := slices.Concat(answer.Programs, answer.Data)
		for _, file := range given {
			if i := Find(own, file.Name, ""); i >= 0 {
				c.handedIn[file.Label()]++
				if !sameText(file, own[i]) {
					c.rewritten[file.Label()]++
				}
			}
		}
	}
	return c
}

// withdrawRewritten finds the teacher's programs that the solution or most of the class has its own version of.
// One beside the tests is withdrawn. One that is handed out is a starter.
func (g *Guard) withdrawRewritten(c copies) (changed bool) {
	var labels []string
	for _, file := range slices.Concat(g.HandOuts, g.Available) {
		isProgram := file.Text != nil
		if isProgram && (g.classRewrites(file, c) || g.isSolution(file)) {
			labels = append(labels, file.Label())
		}
	}
	for _, file := range g.HandOuts {
		if slices.Contains(labels, file.Label()) && !slices.Contains(g.Starters, file.Name) {
			g.Starters, changed = append(g.Starters, file.Name), true
		}
	}
	return g.withdraw(labels) || changed
}

// classRewrites reports whether so many students have their own version of a file that it is theirs to write.
func (g *Guard) classRewrites(file File, c copies) bool {
	rewritten := c.rewritten[file.Label()]
	switch {
	case slices.Contains(g.HelperFiles, file.Label()): // no student may decide alone how the work is checked
		return rewritten > 1 && rewritten == c.answers
	case len(g.homework) > 0: // it lies beside a model answer, so in a tie it must not stand in for anyone's work
		return rewritten > 0 && 2*rewritten >= c.answers
	}
	return 2*rewritten > c.answers
}

// noteStandIns tells of a file beside the tests that some students have rewritten and others lack.
// Only the teacher knows whether it is a hand-out or a model answer.
func (g *Guard) noteStandIns(c copies) {
	for _, label := range g.beside {
		lacking := c.answers - c.handedIn[label]
		if c.rewritten[label] > 0 && lacking > 0 {
			g.Notes = append(g.Notes, fmt.Sprintf(
				"warning: your %s stands in for %d of %d submissions; if it is the students' to write, move it away",
				label, lacking, c.answers))
		}
	}
}

// withdrawAnswers withdraws the file that earns a test for an empty answer, if it is the only one
// of the files that the test calls which students hand in.
func (g *Guard) withdrawAnswers(gifts []Outcome, c copies) (changed bool) {
	var answers []string
	for _, gift := range gifts {
		called := g.filesCalled(gift)
		for _, count := range []map[string]int{c.handedIn, c.rewritten} {
			homework := slices.DeleteFunc(slices.Clone(called), func(label string) bool { return count[label] == 0 })
			if len(homework) == 1 {
				answers = append(answers, homework[0])
			}
		}
	}
	return g.withdraw(answers)
}

// withdrawDefinitions is for when the teacher's files leave nothing that the tests call for a student to define.
// It withdraws those that define what the solution does, or most of the first few answers, in files of any name.
func (g *Guard) withdrawDefinitions() (changed bool, err error) {
	leavesWork := slices.ContainsFunc(g.Empty.Outcomes, func(o Outcome) bool { return o.MetUnknown })
	if len(g.beside)+len(g.HandOuts) == 0 || leavesWork {
		return false, nil
	}
	sample, err := g.sampleOfWork()
	var labels []string
	for _, o := range g.Empty.Outcomes {
		for _, call := range o.Calls {
			authors := 0
			for _, written := range sample {
				if slices.Contains(written, call.Predicate) {
					authors++
				}
			}
			if 2*authors > len(sample) && !g.isReference(call.File) {
				labels = append(labels, call.File)
				changed = g.requireOfStarter(call) || changed
			}
		}
	}
	return g.withdraw(labels) || changed, err
}

// requireOfStarter makes homework of a predicate if a hand-out defines it. That hand-out is then a starter.
func (g *Guard) requireOfStarter(call shield.Call) (changed bool) {
	i := slices.IndexFunc(g.HandOuts, func(f File) bool { return f.Label() == call.File })
	if i < 0 || slices.Contains(g.Required, call.Predicate) {
		return false
	}
	g.Required, g.Starters = append(g.Required, call.Predicate), append(g.Starters, g.HandOuts[i].Name)
	return true
}

// sampleOfWork lists what the solution defines, or else what each of the first few answers does that is not empty.
func (g *Guard) sampleOfWork() (sample [][]shield.Predicate, err error) {
	const enough = 5
	if g.Solution != nil {
		return [][]shield.Predicate{g.solved}, nil
	}
	g.OnlyLoad = true
	defer func() { g.OnlyLoad = false }()
	for answer := range g.Class {
		report, err := g.Try(answer)
		if len(report.Written) > 0 {
			sample = append(sample, report.Written)
		}
		if err != nil || len(sample) == enough {
			return sample, err
		}
	}
	return sample, nil
}

func (g *Guard) isReference(label string) bool {
	return slices.ContainsFunc(g.Empty.References, func(r shield.Reference) bool { return keyOf(r.Module) == keyOf(label) })
}

// checkReferences refuses tests that compare an answer with a module that is not there.
// The name of the module would lead to the answer itself, which would then be compared with itself.
func (g *Guard) checkReferences() error {
	for _, r := range g.Empty.References {
		if i := Find(g.homework, r.Module, ""); i >= 0 {
			return fmt.Errorf("the tests compare a submission with %s, so that file cannot also be the students' work "+
				"or the solution; give --solution a copy with another name and no module", g.homework[i].Label())
		}
	}
	return nil
}

// checkData refuses tests that open a file beside them. Only a hand-out can be opened, and students can read that.
func (g *Guard) checkData() error {
	for _, r := range g.Empty.missing() {
		if file, exists := g.Beside(r.Name, ""); exists && r.Opened {
			return fmt.Errorf("the tests open %s, so nothing is graded; add --with %[1]s", file.Label())
		}
	}
	return nil
}
