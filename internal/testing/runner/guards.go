package runner

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/shield"
	"chessprolog/internal/text"
)

// Guard checks an exam before any marking: an empty answer must earn nothing, and the solution everything.
// On the way it completes the exam, with the files that the tests load and the names that are the homework.
type Guard struct {
	*Runner
	// Try checks an answer to the exam as it stands, perhaps in another process.
	Try func(Answer) (Report, error)
	// Beside returns the teacher's file that a name means in a file of the teacher's.
	Beside func(name, from string) (File, bool)
	// Solution may be nil.
	Solution *Answer
	// Class yields the students' answers. They are read only if the tests alone leave something open.
	Class iter.Seq[Answer]

	// Notes tell the teacher what has been settled.
	Notes []string
	// Reference is the report that has all the tests: the solution's if there is one.
	Reference Report
	// Empty is the report of the empty answer.
	Empty Report

	beside   []string // the labels of the files that were found beside the tests, and are in the exam
	homework []File   // those that are the students' to write, and so are not
}

// FaultyTests is the error of tests that do not load.
type FaultyTests struct {
	File   string
	Faults []Fault
}

func (e *FaultyTests) Error() string { return e.File + ": the tests have errors" }

// Settle completes the exam, or says what keeps it from giving sound marks.
func (g *Guard) Settle() error {
	for {
		changed, err := g.round()
		if err != nil || !changed {
			return err
		}
	}
}

// round tries the exam. It stops at the first thing that it changes, since that may change all the rest.
func (g *Guard) round() (changed bool, err error) {
	g.Empty, err = g.Try(Answer{})
	if err != nil {
		return false, err
	}
	if g.addFiles(g.Empty, true) {
		return true, nil
	}
	g.Reference, err = g.reference()
	if err != nil {
		return false, err
	}
	if g.addFiles(g.Reference, false) {
		return true, nil
	}
	if faults := OfKind(g.Reference.TeacherFaults, LoadError); faults != nil {
		return false, &FaultyTests{g.Tests.Label(), faults}
	}
	if len(g.Reference.Outcomes) == 0 {
		return false, g.noTests()
	}
	changed, err = g.addTestFiles()
	if changed || err != nil {
		return changed, err
	}
	if g.Solution != nil {
		g.Solved = append([]shield.Predicate{}, g.Reference.Written...)
		changed, err = g.requireImportable()
	}
	if changed || err != nil {
		return changed, err
	}
	if gifts := giftsIn(g.Empty); gifts != nil {
		if g.withdrawAnswers(gifts) || g.requireNames(gifts) {
			return true, nil
		}
		return false, g.refuse(gifts)
	}
	// The names mean what the solution needs them to.
	if hold := g.Reference.Hold; g.Solution != nil && hold != nil && hold.Swap != nil {
		g.Swapped = append(g.Swapped, hold.Swap...)
		return true, nil
	}
	return false, nil
}

func (g *Guard) noTests() error {
	if faults := OfKind(g.Reference.Faults, LoadError); faults != nil {
		return fmt.Errorf("%s: the tests do not load: %s", g.Tests.Label(), faults[0])
	}
	return fmt.Errorf("%s: there is no test between :- begin_tests(Name) and :- end_tests(Name)", g.Tests.Label())
}

// reference finds an answer after which the tests can be read. They may need an operator that students define.
func (g *Guard) reference() (Report, error) {
	if g.Solution != nil {
		return g.Try(*g.Solution)
	}
	isWhole := func(r Report) bool { return OfKind(r.TeacherFaults, LoadError) == nil }
	if isWhole(g.Empty) {
		return g.Empty, nil
	}
	const mostTried = 20
	tried := 0
	for answer := range g.Class {
		report, err := g.Try(answer)
		if err != nil || isWhole(report) && len(report.Outcomes) > 0 {
			return report, err
		}
		if tried++; tried == mostTried {
			break
		}
	}
	return g.Empty, nil
}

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

// giftsIn lists the tests that an empty answer passes, and is not meant to.
func giftsIn(empty Report) (gifts []Outcome) {
	for _, o := range empty.Outcomes {
		if o.Verdict == plunit.Pass && !o.Free && o.Points != 0 {
			gifts = append(gifts, o)
		}
	}
	return gifts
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

// withdrawAnswers takes out the files beside the tests that answer a test, and that are the students' to write:
// a model answer or a starter. That is so of the one file in the test that students hand in.
func (g *Guard) withdrawAnswers(gifts []Outcome) (changed bool) {
	if len(g.beside) == 0 {
		return false
	}
	handedIn, rewritten := g.handedIn()
	passesAll := len(g.Empty.Lost()) == 0
	var answers []string
	for _, gift := range gifts {
		called := g.filesCalled(gift)
		var homework []string
		for _, evidence := range []map[string]bool{handedIn, rewritten} {
			if len(homework) != 1 {
				homework = slices.DeleteFunc(slices.Clone(called), func(label string) bool { return !evidence[label] })
			}
		}
		// With nothing left for a student to write, the only file that the test calls is a model answer.
		if len(homework) == 0 && passesAll && len(called) == 1 && len(handedIn) == 0 {
			homework = called
		}
		if len(homework) == 1 {
			answers = append(answers, homework[0])
		}
	}
	for _, label := range answers {
		if file, ok := g.remove(label); ok {
			g.homework, changed = append(g.homework, file), true
			g.Notes = append(g.Notes, label+" answers the tests, so it is left out, and each student's own is needed")
		}
	}
	return changed
}

// handedIn returns the labels of the files beside the tests that somebody has handed in, and that somebody has changed.
func (g *Guard) handedIn() (handedIn, rewritten map[string]bool) {
	handedIn, rewritten = map[string]bool{}, map[string]bool{}
	note := func(answer Answer) {
		for _, file := range g.Available {
			i := Find(answer.Programs, file.Name, "")
			if i < 0 || !slices.Contains(g.beside, file.Label()) {
				continue
			}
			handedIn[file.Label()] = true
			if !sameText(file, answer.Programs[i]) {
				rewritten[file.Label()] = true
			}
		}
	}
	if g.Solution != nil {
		note(*g.Solution)
	}
	for answer := range g.Class {
		note(answer)
	}
	return handedIn, rewritten
}

// requireNames makes homework of the one name in a test that the teacher's side has, and that the solution
// defines or that is banned.
func (g *Guard) requireNames(gifts []Outcome) (changed bool) {
	for _, gift := range gifts {
		names := givenNames(gift, func(p shield.Predicate) bool { return slices.Contains(g.Solved, p) })
		if len(names) == 0 {
			names = givenNames(gift, func(p shield.Predicate) bool { return slices.Contains(g.Banned, p) })
		}
		if len(names) == 1 && !slices.Contains(g.Required, names[0]) {
			g.Required, changed = append(g.Required, names[0]), true
		}
	}
	return changed
}

// requireImportable makes homework of a name such as transpose/2, which the tests call and the solution defines,
// and which a student could get from a library with one directive.
func (g *Guard) requireImportable() (changed bool, err error) {
	m, err := g.NewMachine(g.Bare)
	if err != nil {
		return false, err
	}
	for _, p := range g.Solved {
		isMissed := slices.ContainsFunc(g.Empty.Outcomes, func(o Outcome) bool { return o.Unknown == p.String() })
		if isMissed && shield.CanBan(m, p) && !slices.Contains(g.Required, p) {
			g.Required, changed = append(g.Required, p), true
		}
	}
	return changed, nil
}

// givenNames lists those of the names that a test calls which the library has, and that pass a check.
func givenNames(gift Outcome, check func(shield.Predicate) bool) (names []shield.Predicate) {
	for _, call := range gift.Calls {
		if call.IsRedefinable && check(call.Predicate) {
			names = append(names, call.Predicate)
		}
	}
	return names
}

// refuse names the flag or the comment that would settle the first tests that an empty answer passes.
func (g *Guard) refuse(gifts []Outcome) error {
	const shown = 10
	var said strings.Builder
	said.WriteString("an empty submission would earn points, so nothing is graded:")
	for _, gift := range gifts[:min(len(gifts), shown)] {
		fmt.Fprintf(&said, "\n  it passes %s: %s", text.Clip(gift.Name, 60), g.cure(gift))
	}
	if len(gifts) > shown {
		fmt.Fprintf(&said, "\n  and %d more", len(gifts)-shown)
	}
	if g.Cases == nil {
		said.WriteString("\n  hint: above a test that is meant to pass for everyone, put the comment % grade: free")
	}
	return errors.New(said.String())
}

func (g *Guard) cure(gift Outcome) string {
	var flags []string
	for _, call := range gift.Calls {
		isGiven := call.IsRedefinable || call.File != "" && call.File != gift.File
		if isGiven && !call.TakesGoals && !slices.Contains(g.Required, call.Predicate) {
			flags = append(flags, "--require "+call.String())
		}
	}
	files := g.filesCalled(gift)
	switch {
	case len(files) > 1:
		return "it uses " + strings.Join(files, " and ") + "; give --with each that is a hand-out, and move the others away"
	case len(files) == 1:
		return "it uses " + files[0] + "; if that is the students' to write, give it to --solution or move it away"
	case len(flags) > 0:
		return "name the homework with " + strings.Join(flags, " or ")
	}
	return "it needs nothing from a submission"
}

// RequireBanned makes homework of each banned name that lets an empty answer pass a test.
// It is the part of a [Guard] that is needed where no marks count, so that all give the same verdicts.
func (r *Runner) RequireBanned(try func(Answer) (Report, error)) error {
	g := Guard{Runner: r}
	for len(r.Banned) > 0 {
		empty, err := try(Answer{})
		if err != nil || !g.requireNames(giftsIn(empty)) {
			return err
		}
	}
	return nil
}
