package lesson

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chessprolog/prolog"
)

// An explanation states only what was seen: the test's query, what it should do and what it did. Any guess
// at the cause is left to why/1 and to the interpreter's own diagnostics.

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
}

// explain describes the last of the verdicts.
func (c *checker) explain(ctx context.Context, verdicts []Verdict) string {
	x := explanation{checker: c, ctx: ctx, verdict: verdicts[len(verdicts)-1]}
	x.readTest(verdicts)
	if x.verdict.Outcome == "forbidden" { // every test says the same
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
	if c.warnings != "" {
		x.say("Loading %s also gave this:\n%s", c.File(), indent(shorten(c.warnings)))
	}
	return strings.Join(x.paragraphs, "\n\n") + "\n"
}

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
	x.test, x.helpers = findTest(x.Tests, x.verdict.Test, namesakes, prolog.New(prolog.Options{}).SplitQuery)
	_, repeated := x.test.option("forall")
	_, prepared := x.test.option("setup")
	x.askable = x.test.body != "" && !repeated && !prepared && !x.mentions(x.helpers...)
}

func (x *explanation) mentions(names ...string) bool {
	words := strings.FieldsFunc(x.test.body, func(r rune) bool { return !isNamePart(r) })
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(names, word) })
}

// ask gives the first answers of a goal on the student's program, what it printed, and what stopped it.
func (x *explanation) ask(goal string, most int, calls int64) (answers []string, printed string, err error) {
	s, err := x.sandbox(x.ctx, calls)
	defer s.close()
	if err != nil {
		return nil, "", err
	}
	if err := s.ConsultText(s.ctx, x.File(), x.answer); err != nil {
		return nil, "", err
	}
	for answer, fault := range s.Query(s.ctx, goal) {
		if err = fault; err != nil {
			break
		}
		if answers = append(answers, answer.String()); len(answers) == most {
			break
		}
	}
	_ = s.Close() // flushes what was printed
	return answers, s.stdout.text.String(), err
}

// why adds what why/1,2 prints for those arguments. It cannot see into a goal that collects answers.
func (x *explanation) why(heading, arguments string) {
	if !x.askable || x.mentions("findall", "aggregate_all", "setof", "bagof", "forall") {
		return
	}
	// why/1 has limits of its own, and needs room to meet them.
	if _, printed, err := x.ask("why("+arguments+")", 1, 4*maxCalls); err == nil && printed != "" {
		x.say("%s\n%s", heading, indent(shorten(printed)))
	}
}

func (x *explanation) goal() string { return "(" + x.test.body + ")" }

func (x *explanation) endless() {
	x.say("It does not end, or needs too long: %s.", x.verdict.Detail)
	if !x.askable || x.slow {
		return
	}
	const shown = 5
	answers, _, err := x.ask(x.test.body, shown+1, maxCalls)
	for i, answer := range answers {
		if answer == "" {
			answers[i] = "true"
		}
	}
	switch {
	case len(answers) > shown:
		x.say("Its first answers are:\n%s", indent(shorten(strings.Join(answers[:shown], " ;\n")+" ;\n...")))
	case err != nil && len(answers) > 0:
		x.say("It gives these answers, and then the search for another goes on and on:\n%s",
			indent(shorten(strings.Join(answers, " ;\n")+" ;")))
		x.why("why/2 says:", fmt.Sprintf("%s, %d", x.goal(), len(answers)+1))
	case err != nil:
		x.why("why/1 says:", x.goal())
	}
}

// thrown prefers the top level's diagnostic, which has the source line and a hint, to the verdict's one line.
func (x *explanation) thrown() {
	var thrown *prolog.Error
	diagnostic := x.verdict.Detail
	if x.askable {
		if _, _, err := x.ask(x.test.body, -1, maxCalls); errors.As(err, &thrown) && strings.Contains(x.verdict.Detail, thrown.Message) {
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
		x.why("This is how your program proves it:", x.goal())
	case x.verdict.Detail == "the goal fails":
		x.say("It should succeed, but it fails.")
		x.why("why/1 says:", x.goal())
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
		x.why("why/1 says:", x.goal())
	case len(unwanted) > 0:
		x.prove(template, unwanted[0])
	}
}

// prove adds the proof of the answer in which template has that value.
func (x *explanation) prove(template, value string) {
	if !x.askable {
		return
	}
	find := fmt.Sprintf("call_nth(%s, _Nth), (%s) =@= (%s), !, format('~n~d', [_Nth])", x.goal(), template, value)
	if answers, printed, err := x.ask(find, 1, maxCalls); err == nil && len(answers) == 1 {
		arguments := x.goal()
		if nth := printed[strings.LastIndex(printed, "\n")+1:]; nth != "1" {
			arguments += ", " + nth
		}
		x.why(clip("This is how your program gets "+value)+":", arguments)
	}
}

func except(these, those []string) []string {
	return slices.DeleteFunc(slices.Clone(these), func(item string) bool { return slices.Contains(those, item) })
}
