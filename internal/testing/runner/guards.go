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

	solved   []shield.Predicate // what the solution defines
	beside   []string           // the labels of the files that were found beside the tests, and are in the exam
	homework []File             // those that are the students' to write, and so are not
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
	g.findHelperFiles()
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
		g.solved = g.Reference.Written
		changed, err = g.requireImportable()
	}
	if changed || err != nil {
		return changed, err
	}
	if err := errors.Join(g.checkData(), g.checkSandbox(), g.checkReferences()); err != nil {
		return false, err
	}
	gifts, copies := giftsIn(g.Empty), g.countCopies()
	if g.withdrawRewritten(copies) || g.withdrawAnswers(gifts, copies) {
		return true, nil
	}
	changed, err = g.withdrawDefinitions()
	if changed || err != nil || g.requireNames(gifts) {
		return err == nil, err
	}
	if gifts != nil {
		return false, g.refuse(gifts)
	}
	// The names mean what the solution needs them to.
	if hold := g.Reference.Hold; g.Solution != nil && hold != nil && hold.Swap != nil {
		g.Swapped = append(g.Swapped, hold.Swap...)
		return true, nil
	}
	g.noteStandIns(copies)
	return false, nil
}

// FromBeside lists the paths of the files beside the tests that are part of the exam.
func (g *Guard) FromBeside() []string {
	paths := slices.Clone(g.beside)
	for _, file := range g.MoreTests {
		paths = append(paths, file.Path)
	}
	return paths
}

// checkSandbox refuses a test that the sandbox stops with no answer at all. Everyone would lose it.
func (g *Guard) checkSandbox() error {
	for _, o := range g.Empty.Outcomes {
		if o.Verdict == plunit.Forbidden && !o.MetUnknown {
			return fmt.Errorf("no submission could pass the test %s, so nothing is graded: %s\n"+
				"  hint: tests may use only the files in their folder, by relative names", text.Clip(o.Name, 60), o.Detail)
		}
	}
	return nil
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
		tried++
		if tried == mostTried {
			break
		}
	}
	return g.Empty, nil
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

// requireNames makes homework of the one name in a test that the teacher's side has, and that the solution
// defines or that is banned.
func (g *Guard) requireNames(gifts []Outcome) (changed bool) {
	for _, gift := range gifts {
		names := givenNames(gift, func(p shield.Predicate) bool { return slices.Contains(g.solved, p) })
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
	for _, p := range g.solved {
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
