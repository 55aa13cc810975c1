package plunit

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/testing/shield"
)

// Library returns the predicates that run tests.
func Library() machine.Library { return machine.Library{Title: "Tests", Builtins: builtins} }

var builtins = []machine.Builtin{
	{
		Modes:   "run_tests is semidet",
		Doc:     "Runs the tests that are loaded, reports on user_error, and fails if one does not pass.",
		Example: "run_tests, X = passed",
		Output:  "X = passed",
		Func:    runTests,
	},
	{
		Modes:   "run_tests(+Which) is semidet",
		Doc:     "The same for Unit, Unit:Name or a list of those.",
		Example: "run_tests([]), X = passed",
		Output:  "X = passed",
		Func:    runTests,
	},
	{
		Modes:   "show_coverage(:Goal) is semidet",
		Doc:     "Runs Goal once, so that a file that asks for a coverage report runs its tests. There is no report.",
		Example: "show_coverage(run_tests), X = passed",
		Output:  "X = passed",
		Func:    func(m *machine.Machine, args []term.Term) bool { return m.Once(args[0]) },
	},
	{
		Modes:   "set_test_options(+Options) is det",
		Doc:     "timeout(Seconds) bounds each test. SWI-Prolog's other options are accepted, and have no effect.",
		Example: "set_test_options([timeout(5), silent(true)]), run_tests, X = passed",
		Output:  "X = passed",
		Func:    setTestOptions,
	},
	{
		Modes:   "load_test_files(+Options) is det",
		Doc:     "For each loaded file, loads the .plt file of the same name beside it, if there is one.",
		Example: "load_test_files([]), run_tests, X = passed",
		Output:  "X = passed",
		Func:    loadTestFiles,
	},
	{
		Modes:   "current_test_unit(?Unit, ?Options) is nondet",
		Doc:     "Unit is a group of tests that is loaded, and Options are those of its begin_tests/2.",
		Example: "findall(_U, current_test_unit(_U, _), L)",
		Output:  "L = []",
		Func:    currentTestUnit,
	},
	{
		Modes: "$assertion_noted(+Reason, +Goal) is semidet",
		Func:  noteAssertion,
	},
	{
		Modes: "$test_reached(+Number, +Goal) is det",
		Func:  noteProgress,
	},
}

// ErrReserved stops run_tests/0,1 where the tests are for somebody else to run.
var ErrReserved = fmt.Errorf("run_tests is %w in a program under test", shield.ErrBanned)

// Reserve says whether the caller will run the tests itself, so that Prolog code may not.
func Reserve(m *machine.Machine, reserved bool) { stateOf(m).reserved = reserved }

// chosen picks the tests that spec names.
func chosen(m *machine.Machine, spec term.Term) (tests []Test) {
	for _, spec := range itemsOf(spec) {
		unit, names := spec, []term.Term(nil)
		if parts, ok := term.Match(spec, term.Colon, 2); ok {
			unit, names = parts[0], itemsOf(parts[1])
		}
		found := slices.DeleteFunc(All(m), func(t Test) bool {
			isItsName := func(name term.Term) bool { return t.Name() == m.Syntax.Format(name, syntax.Plain) }
			inUnit := t.Group.Name == m.Syntax.Format(unit, syntax.Plain)
			isNamed := names == nil || slices.ContainsFunc(names, isItsName)
			return !inUnit || !isNamed
		})
		if len(found) == 0 {
			panic(term.ExistenceError("test", spec))
		}
		tests = append(tests, found...)
	}
	return tests
}

func runTests(m *machine.Machine, args []term.Term) bool {
	if stateOf(m).reserved {
		panic(ErrReserved)
	}
	tests := All(m)
	if len(args) == 1 {
		tests = chosen(m, args[0])
	}
	var tally Tally
	err := Runner{}.Run(m.Context(), tests, func(t Test, result Result) bool {
		tally.Add(result.Verdict)
		t.Report(result)
		return true
	})
	if err != nil {
		panic(err)
	}
	fmt.Fprintln(m.Streams.UserErr, tally)
	return tally.Failed == 0
}

func setTestOptions(m *machine.Machine, args []term.Term) bool {
	for _, option := range term.MustList(args[0]) {
		name, values := term.MustCallable(option)
		switch fmt.Sprintf("%s/%d", name, len(values)) {
		case "timeout/1":
			stateOf(m).timeout = seconds(values[0])
		case "load/1", "run/1", "silent/1", "sto/1", "cleanup/1", "concurrent/1", "output/1", "format/1", "jobs/1":
		default:
			panic(term.DomainError("global_test_option", option))
		}
	}
	return true
}

func loadTestFiles(m *machine.Machine, args []term.Term) bool {
	term.MustList(args[0])
	if loader.Of(m).Files != nil { // a grader has chosen the tests
		return true
	}
	file, files := m.NewVar(), m.NewVar()
	isLoaded := term.Pair(term.Colon, term.NewAtom("system"), term.Make("source_file", file))
	m.Once(term.Make("findall", file, isLoaded, files))
	for _, file := range term.MustList(files) {
		path := term.MustAtom(file).String()
		tests := strings.TrimSuffix(path, filepath.Ext(path)) + ".plt"
		m.CheckAccess("open", "source_sink", term.NewAtom(tests))
		if _, err := os.Stat(tests); err == nil && tests != path {
			m.Once(term.Make("ensure_loaded", term.NewAtom(tests)))
		}
	}
	return true
}

func currentTestUnit(m *machine.Machine, args []term.Term) bool {
	groups := slices.DeleteFunc(loader.Of(m).Groups(), func(g *loader.Group) bool { return g.Scope.Private })
	return machine.OneOf(m, groups, func(g *loader.Group) bool {
		return m.Unify(args[0], term.NewAtom(g.Name)) && m.Unify(args[1], m.Copy(g.Options))
	})
}

// noteAssertion tells the running test that an assertion has failed. It fails if there is no such test.
func noteAssertion(m *machine.Machine, args []term.Term) bool {
	note := stateOf(m).assertion
	if note != nil {
		note(args[0], args[1])
	}
	return note != nil
}
