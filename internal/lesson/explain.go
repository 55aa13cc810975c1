package lesson

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chessprolog/internal/host"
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
	verdict    Verdict
	test       testSource
	helpers    []string // the names of the tests' own predicates
	paragraphs []string
	// askable says that the test's body can be asked as a query: it needs no helper, setup or forall of the tests.
	askable bool
	// hinted says that why/1 has named the mistake, which the checker would only repeat.
	hinted bool
}

// explain describes the last of the verdicts.
func (c *checker) explain(ctx context.Context, verdicts []Verdict) string {
	x := explanation{checker: c, ctx: ctx, verdict: verdicts[len(verdicts)-1]}
	x.readTest(verdicts)
	if x.verdict.Outcome == "forbidden" { // which test met the ban does not matter
		return "The answer is refused: " + x.verdict.Detail + ".\n"
	}
	x.say("This test does not pass: %s.", strings.TrimSuffix(x.verdict.Test, "."))
	if x.test.body != "" {
		x.say("%s", indent("?- "+strings.ReplaceAll(x.test.body, "\n    ", "\n   ")+"."))
	}
	for _, helper := range slices.Compact(x.helpers) {
		if _, comment, ok := strings.Cut(x.Tests, "\n% "+helper+"("); ok && x.mentions(helper) {
			comment, _, _ = strings.Cut(comment, "\n")
			x.say("%s(%s", helper, comment)
		}
	}
	switch outcome := x.verdict.Outcome; {
	case outcome == "endless":
		x.endless()
	case strings.HasPrefix(x.verdict.Detail, "expected the exception "):
		x.say("The test %s.", x.verdict.Detail)
	case outcome == "error":
		x.thrown()
	case outcome == "wrong", outcome == "failed":
		x.mismatch()
	default:
		x.say("It does not get to its end: %s.", x.verdict.Detail)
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

func (x *explanation) readTest(verdicts []Verdict) {
	namesakes := 0
	for _, v := range verdicts[:len(verdicts)-1] {
		if v.Test == x.verdict.Test {
			namesakes++
		}
	}
	x.test, x.helpers = findTest(x.Tests, x.verdict.Test, namesakes, host.New(host.Options{}).SplitQuery)
	_, repeated := x.test.option("forall")
	_, prepared := x.test.option("setup")
	x.askable = x.test.body != "" && !repeated && !prepared && !x.mentions(x.helpers...)
}

func (x *explanation) mentions(names ...string) bool {
	words := strings.FieldsFunc(x.test.body, func(r rune) bool { return !isNamePart(r) })
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(names, word) })
}

// withAnswer calls use with a fresh sandbox that has the student's program.
func (x *explanation) withAnswer(use func(*sandbox)) {
	s, err := x.sandbox(x.ctx, explainCalls)
	defer s.close()
	if err == nil && s.ConsultText(s.ctx, x.File(), x.answer) == nil {
		use(s)
	}
}

// ask gives the first answers of a goal, and what stopped it.
func (x *explanation) ask(goal string, most int) (answers []host.Answer, err error) {
	x.withAnswer(func(s *sandbox) {
		for answer, fault := range s.Query(s.ctx, goal) {
			if err = fault; err != nil {
				break
			}
			if answers = append(answers, answer); len(answers) == most {
				break
			}
		}
	})
	return answers, err
}

// traceable leaves out a test that collects answers, since its proof is one opaque step.
func (x *explanation) traceable() bool {
	return x.askable && !x.mentions("findall", "aggregate_all", "setof", "bagof", "forall")
}

// whyNot adds why a goal fails, or why it does not end.
func (x *explanation) whyNot(goal string) {
	if !x.traceable() {
		return
	}
	x.withAnswer(func(s *sandbox) {
		if text := s.WhyNot(s.ctx, goal); text != "" {
			x.say("why/1 says:\n%s", indent(shorten(text)))
			x.hinted = strings.Contains(text, "\nhint: ")
		}
	})
}

// proof adds the proof of the test's nth answer.
func (x *explanation) proof(heading string, nth int) {
	if !x.traceable() {
		return
	}
	x.withAnswer(func(s *sandbox) {
		if why, err := s.Why(s.ctx, x.test.body, nth); err == nil && why.Verdict == "proved" {
			x.say("%s\n%s", heading, indent(shorten(why.Text)))
			x.hinted = len(why.Hints) > 0
		}
	})
}

// findings adds what `chessprolog check` finds in the lines that the student wrote.
func (x *explanation) findings() {
	s, err := x.sandbox(x.ctx, explainCalls)
	defer s.close()
	if err != nil {
		return
	}
	found, _ := s.CheckText(s.ctx, x.File(), x.answer) // with an error, there is only less to say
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

func (x *explanation) goal() string { return "(" + x.test.body + ")" }

func (x *explanation) endless() {
	x.say("It does not end, or needs too long: %s.", x.verdict.Detail)
	if !x.askable || x.slow {
		return
	}
	const shown = 5
	found, err := x.ask(x.test.body, shown+1)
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
		x.whyNot(x.test.body)
	}
}

// thrown prefers the top level's diagnostic, which has the source line and a hint, to the verdict's one line.
func (x *explanation) thrown() {
	var thrown *host.Error
	diagnostic := x.verdict.Detail
	if x.askable {
		if _, err := x.ask(x.test.body, -1); errors.As(err, &thrown) && strings.Contains(x.verdict.Detail, thrown.Message) {
			diagnostic = thrown.Error()
		}
	}
	// The top level's advice for an unknown predicate, to declare it dynamic, is no help if that predicate is the homework.
	if _, missing, ok := strings.Cut(x.verdict.Detail, "unknown procedure "); ok && !strings.Contains(diagnostic, x.File()+":") {
		if indicator := strings.TrimRight(split(missing, " ")[0], ":;,"); x.mentions(firstName(indicator)) {
			x.say("%s does not define %s. Both the name and the number of arguments have to match.", x.File(), indicator)
			return
		}
	}
	x.say("It stops with an error:\n%s", indent(shorten(diagnostic)))
}

func (x *explanation) mismatch() {
	comparison, listsAnswers := x.test.option("set")
	if !listsAnswers {
		comparison, listsAnswers = x.test.option("all")
	}
	_, mustFail := x.test.option("fail")
	_, repeated := x.test.option("forall")
	sides := split(strings.TrimPrefix(x.verdict.Detail, "expected "), ", got ")
	switch {
	case repeated || x.test.body == "":
		x.say("%s", indent(x.verdict.Detail))
	case mustFail:
		x.say("It should fail, but it succeeds.")
		x.proof("This is how your program proves it:", 1)
	case x.verdict.Detail == "the goal fails":
		x.say("It should succeed, but it fails.")
		x.whyNot(x.test.body)
	case len(sides) != 2 || !strings.HasPrefix(x.verdict.Detail, "expected "):
		x.say("%s", indent(x.verdict.Detail))
	case listsAnswers:
		x.compareAnswers(split(comparison, "==")[0], sides[0], sides[1])
	default:
		x.compareValues(sides[0], sides[1])
	}
}

func (x *explanation) compareValues(expected, got string) {
	expectedText, err := strconv.Unquote(expected)
	gotText, otherErr := strconv.Unquote(got)
	if err != nil || otherErr != nil || !strings.Contains(expectedText+gotText, "\n") {
		x.say("The result:\n%s", indent(shorten("Expected: "+expected+"\nGot:      "+got)))
		return
	}
	wanted, lines := strings.Split(expectedText, "\n"), strings.Split(gotText, "\n")
	at := 0
	for at < len(wanted) && at < len(lines) && wanted[at] == lines[at] {
		at++
	}
	x.say("Expected:\n%s", indent(shorten(expectedText)))
	if gotText == "" {
		x.say("Got nothing.")
	} else {
		x.say("Got this, which first differs in line %d:\n%s", at+1, indent(shorten(gotText)))
	}
}

// compareAnswers compares two lists of the values of template.
func (x *explanation) compareAnswers(template, expectedList, gotList string) {
	expected, whole := items(expectedList)
	got, alsoWhole := items(gotList)
	if !whole || !alsoWhole {
		x.say("The list of the answers for %s:\n%s", template, indent(shorten("Expected: "+expectedList+"\nGot:      "+gotList)))
		return
	}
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
		x.whyNot(x.test.body)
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
