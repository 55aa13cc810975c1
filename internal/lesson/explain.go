package lesson

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/runner"
	"chessprolog/internal/testing/shield"
	"chessprolog/internal/text"
	"chessprolog/prolog"
)

// An explanation states only what was seen: the test's query, what it should do and what it did. Any guess
// at the cause is left to why/1, the checker and the interpreter's own diagnostics.

// explainCalls bounds each run that an explanation needs. A loop has already cost the student one full wait.
const explainCalls = maxCalls / 5

// explanation is the text about one test that does not pass.
type explanation struct {
	*checker
	ctx        context.Context
	lost       runner.Outcome
	body       string        // of the test, as its author wrote it
	calls      []shield.Call // those in its body
	paragraphs []string
	// askable says that the body can be asked as a query: it needs no helper, setup or forall of the tests.
	askable bool
	// hinted says that why/1 has named the mistake, which the checker would only repeat.
	hinted bool
}

// explain describes a test that does not pass.
func (c *checker) explain(ctx context.Context, lost runner.Outcome) string {
	if lost.Verdict == plunit.Forbidden { // which test met the ban does not matter
		return "The answer is refused: " + lost.Detail + ".\n"
	}
	x := explanation{checker: c, ctx: ctx, lost: lost}
	x.readTest()
	x.say("This test does not pass: %s.", strings.TrimSuffix(lost.Name, "."))
	if x.body != "" {
		x.say("%s", indent("?- "+strings.ReplaceAll(x.body, "\n    ", "\n   ")+"."))
	}
	x.describeHelpers()
	switch {
	case lost.Verdict.MetLimit():
		x.endless()
	case lost.Verdict == plunit.Halted:
		x.say("It does not get to its end: %s.", rowOf(lost).Detail)
	case lost.Wants == plunit.AnException:
		x.say("%s", indent(lost.Detail))
	case lost.Verdict == plunit.Error:
		x.thrown()
	default:
		x.mismatch()
	}
	if !x.hinted {
		x.findings()
	}
	return x.said() + "\n"
}

func (x *explanation) said() string { return strings.Join(x.paragraphs, "\n\n") }

func (x *explanation) say(format string, args ...any) {
	x.paragraphs = append(x.paragraphs, fmt.Sprintf(format, args...))
}

func (x *explanation) readTest() {
	x.withAnswer(func(s answered) {
		test, found := s.session.Find(x.lost.Key)
		if found && s.Machine().Protect(s.ctx, func() { x.calls = s.session.Calls(test) }) == nil {
			x.body = s.session.Body(test)
		}
	})
	x.calls = slices.DeleteFunc(x.calls, func(call shield.Call) bool { return !call.InBody })
	x.askable = x.body != "" && !x.lost.Repeated && !x.lost.Prepared && !slices.ContainsFunc(x.calls, x.isHelper)
}

func (x *explanation) isHelper(call shield.Call) bool { return call.File == x.lost.File }

// describeHelpers quotes the comment that starts with the name of a helper, as in `% printed(Goal, Text) says`.
func (x *explanation) describeHelpers() {
	for _, comment := range syntax.Comments(x.Tests) {
		said := strings.TrimLeft(comment.Text, "% ")
		isAbout := func(call shield.Call) bool { return x.isHelper(call) && strings.HasPrefix(said, call.Name+"(") }
		if slices.ContainsFunc(x.calls, isAbout) {
			x.say("%s", said)
		}
	}
}

// answered is a fresh sandbox that has the student's program, loaded as it is for the tests.
type answered struct {
	*host.Interpreter
	session *runner.Session
	ctx     context.Context
}

// withAnswer calls use, unless the program does not load within the limits.
func (x *explanation) withAnswer(use func(answered)) {
	var s answered
	var cancel context.CancelFunc
	s.ctx, cancel = context.WithTimeout(x.ctx, maxTime)
	defer cancel()
	r := runner.Runner{Exam: x.runner.Exam}
	r.NewMachine = func(bare bool) (m *machine.Machine, err error) {
		s.Interpreter, err = launch.NewBareOrNot(sandbox(explainCalls), x.libraries, bare)
		return s.Machine(), err
	}
	session, err := r.Open(s.ctx, x.answerOf(x.answer))
	if err == nil {
		s.session = session
		use(s)
		_ = session.Close() // its output goes nowhere
	}
}

// ask gives the first answers of a goal, and what stopped it.
func (x *explanation) ask(goal string, most int) (answers []host.Answer, err error) {
	x.withAnswer(func(s answered) {
		for answer, fault := range s.Query(s.ctx, goal) {
			if fault != nil {
				err = fault
				break
			}
			answers = append(answers, answer)
			if len(answers) == most {
				break
			}
		}
	})
	return answers, err
}

// traceable leaves out a test that collects answers, since its proof is one opaque step.
func (x *explanation) traceable() bool {
	return x.askable && !slices.ContainsFunc(x.calls, func(call shield.Call) bool { return call.TakesGoals })
}

// whyNot adds why a goal fails, or why it does not end.
func (x *explanation) whyNot(goal string) {
	if !x.traceable() {
		return
	}
	x.withAnswer(func(s answered) {
		if text := s.WhyNot(s.ctx, goal); text != "" {
			x.say("why/1 says:\n%s", indent(shorten(text)))
			whole, _ := s.Why(s.ctx, goal, 1) // with an error it has no hints
			x.hinted = len(whole.Hints) > 0
		}
	})
}

// proof adds the proof of the test's nth answer.
func (x *explanation) proof(heading string, nth int) {
	if !x.traceable() {
		return
	}
	x.withAnswer(func(s answered) {
		if why, err := s.Why(s.ctx, x.body, nth); err == nil && why.Ending == "proved" {
			x.say("%s\n%s", heading, indent(shorten(why.Text)))
			x.hinted = len(why.Hints) > 0
		}
	})
}

// findings adds what `chessprolog check` finds in the lines that the student wrote.
func (x *explanation) findings() {
	p, err := launch.NewBareOrNot(sandbox(explainCalls), x.libraries, x.runner.Bare)
	if err != nil {
		return
	}
	found, _ := p.CheckText(x.ctx, x.File(), x.answer) // with an error, there is only less to say
	given, lines := strings.Split(x.Starter, "\n"), strings.Split(text.Decode([]byte(x.answer)), "\n")
	if slices.ContainsFunc(found, func(d host.Diagnostic) bool { return d.Severity == "error" }) {
		return // the file does load, so the checker has misread it
	}
	var texts []string
	for _, d := range found {
		n := d.Start.Line
		if n >= 1 && n <= len(lines) && !slices.Contains(given, lines[n-1]) && !strings.Contains(x.said(), d.Message) {
			texts = append(texts, strings.TrimRight(d.String(), "\n"))
		}
	}
	if len(texts) > 0 {
		x.say("chessprolog check also finds this:\n%s", indent(shorten(strings.Join(texts[:min(len(texts), 3)], "\n"))))
	}
}

func (x *explanation) goal() string { return "(" + x.body + ")" }

func (x *explanation) endless() {
	x.say("It does not end, or needs too long: %s.", rowOf(x.lost).Detail)
	isQuickToRepeat := x.lost.Late == 0 && x.lost.Verdict != plunit.OutputLimit
	if !x.askable || !isQuickToRepeat {
		return
	}
	const shown = 5
	found, err := x.ask(x.body, shown+1)
	var answers []string
	for _, answer := range found {
		answers = append(answers, cmp.Or(answer.String(), "true"))
	}
	switch {
	case len(answers) > shown:
		x.say("Its first answers are:\n%s", indent(shorten(strings.Join(answers[:shown], " ;\n")+" ;\n...")))
	case err != nil && len(answers) > 0:
		x.say("It starts like this, and then searches on and on for another answer:\n%s",
			indent(shorten(strings.Join(answers, " ;\n")+" ;")))
		x.whyNot(x.goal() + ", fail")
	case err != nil:
		x.whyNot(x.body)
	}
}

// thrown prefers the top level's diagnostic, which has the source line and a hint, to the verdict's one line.
func (x *explanation) thrown() {
	// The top level's advice for an unknown predicate, to declare it dynamic, is no help if that is the homework.
	if slices.ContainsFunc(x.calls, func(call shield.Call) bool { return call.String() == x.lost.Unknown }) {
		x.say("%s does not define %s. Both the name and the number of arguments have to match.", x.File(), x.lost.Unknown)
		return
	}
	diagnostic := x.lost.Detail
	if x.askable {
		_, err := x.ask(x.body, -1)
		if thrown, ok := errors.AsType[*host.Error](err); ok {
			diagnostic = thrown.Error()
		}
	}
	x.say("It stops with an error:\n%s", indent(shorten(diagnostic)))
}

func (x *explanation) mismatch() {
	lost, difference := x.lost, x.lost.Difference
	switch {
	case lost.Repeated || x.body == "":
		x.say("%s", indent(lost.Detail))
	case lost.Wants == plunit.NoAnswer && difference == nil:
		x.say("It should fail, but it succeeds.")
		x.proof("This is how your program proves it:", 1)
	case lost.Verdict == plunit.Failed && !lost.Prepared:
		x.say("It should succeed, but it fails.")
		x.whyNot(x.body)
	case difference == nil:
		x.say("%s", indent(lost.Detail))
	case difference.Template != "":
		x.compareAnswers(difference.Template, difference.Expected, difference.Got)
	case strings.Contains(difference.ExpectedText+difference.GotText, "\n"):
		x.compareLines(difference.ExpectedText, difference.GotText)
	default:
		x.say("The result:\n%s", indent(shorten("Expected: "+lost.Expected+"\nGot:      "+lost.Got)))
	}
}

func (x *explanation) compareLines(expected, got string) {
	wanted, lines := strings.Split(expected, "\n"), strings.Split(got, "\n")
	at := 0
	for at < len(wanted) && at < len(lines) && wanted[at] == lines[at] {
		at++
	}
	x.say("Expected:\n%s", indent(shorten(expected)))
	if got == "" {
		x.say("Got nothing.")
	} else {
		x.say("Got this, which first differs in line %d:\n%s", at+1, indent(shorten(got)))
	}
}

// compareAnswers compares two lists of the values of template.
func (x *explanation) compareAnswers(template string, expected, got []string) {
	lines := []string{row("Expected:", expected), row("Got:", got)}
	missing, unwanted := except(expected, got), except(got, expected)
	if len(missing) > 0 && len(missing) < len(expected) {
		lines = append(lines, row("Missing:", missing))
	}
	if len(unwanted) > 0 && len(unwanted) < len(got) {
		lines = append(lines, row("Unwanted:", unwanted))
	}
	x.say("The answers for %s:\n%s", template, indent(strings.Join(lines, "\n")))
	switch {
	case len(got) == 0:
		x.whyNot(x.body)
	case len(unwanted) > 0:
		x.prove(template, unwanted[0])
	}
}

// prove adds the proof of the answer in which template has that value.
func (x *explanation) prove(template, value string) {
	if !x.askable {
		return
	}
	found, _ := x.ask(fmt.Sprintf("call_nth(%s, NthAnswer), (%s) =@= (%s)", x.goal(), template, value), 1)
	if len(found) == 1 {
		nth, _ := prolog.AsInt(found[0].Get("NthAnswer"))
		x.proof(clip("This is how your program gets "+value)+":", nth)
	}
}

func except(these, those []string) []string {
	return slices.DeleteFunc(slices.Clone(these), func(item string) bool { return slices.Contains(those, item) })
}
