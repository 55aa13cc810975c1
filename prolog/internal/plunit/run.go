package plunit

import (
	"fmt"
	"slices"

	"chessprolog/prolog/internal/diagnose"
	"chessprolog/prolog/internal/loader"
	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

// Library returns run_tests/0,1.
func Library() machine.Library {
	return machine.Library{Title: "Tests", Builtins: []machine.Builtin{
		{
			Modes:   "run_tests is semidet",
			Doc:     "Runs the tests that are loaded, reports those that do not pass, and fails if there are any.",
			Example: "run_tests",
			Output:  "0 passed, 0 failed",
			Func:    runTests,
		},
		{
			Modes:   "run_tests(+Which) is semidet",
			Doc:     "The same for Unit, Unit:Name or a list of those.",
			Example: "run_tests([])",
			Output:  "0 passed, 0 failed",
			Func:    runTests,
		},
	}}
}

// chosen picks the tests that spec names.
func chosen(m *machine.Machine, spec term.Term) (tests []Test) {
	specs := []term.Term{spec}
	if term.IsList(spec) {
		specs = term.MustList(spec)
	}
	for _, spec := range specs {
		unit, name := spec, ""
		if parts, ok := term.Match(spec, term.Colon, 2); ok {
			unit, name = parts[0], m.Syntax.Format(parts[1], syntax.Plain)
		}
		found := slices.DeleteFunc(All(m), func(t Test) bool {
			return t.Group.Name != m.Syntax.Format(unit, syntax.Plain) || name != "" && t.Name() != name
		})
		if len(found) == 0 {
			panic(term.ExistenceError("test", spec))
		}
		tests = append(tests, found...)
	}
	return tests
}

func runTests(m *machine.Machine, args []term.Term) bool {
	tests := All(m)
	if len(args) == 1 {
		tests = chosen(m, args[0])
	}
	report := diagnose.Of(m)
	var passed, failed, skipped int
	record := func(t Test, result Result) {
		msg := diagnose.Message{Place: t.Place(), Text: fmt.Sprintf("test %s:%s: %s", t.Group.Name, t.Name(), result.Detail)}
		switch result.Verdict {
		case Pass:
			passed++
			msg.Warning, msg.Hint = true, "add the option nondet if that is meant"
		case Skipped:
			skipped++
			return
		default:
			failed++
		}
		if result.Detail != "" {
			fmt.Fprintln(m.Streams.UserErr, report.Render(msg, report.Colour))
		}
	}
	for _, group := range loader.Of(m).Groups() {
		own := slices.DeleteFunc(slices.Clone(tests), func(t Test) bool { return t.Group != group })
		if len(own) == 0 {
			continue
		}
		done := 0
		result := own[0].InGroup(func() {
			for ; done < len(own); done++ {
				record(own[done], own[done].Run())
			}
		})
		if done == len(own) && result.Verdict != Pass { // the group's cleanup went wrong
			done--
		}
		for _, t := range own[done:] {
			record(t, result)
		}
	}
	summary := fmt.Sprintf("%d passed, %d failed", passed, failed)
	if skipped > 0 {
		summary += fmt.Sprintf(", %d skipped", skipped)
	}
	if m.Streams.Out.Column() > 0 {
		summary = "\n" + summary
	}
	fmt.Fprintln(m.Streams.Out, summary)
	return failed == 0
}
