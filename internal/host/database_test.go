package host

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
)

// loadingHarness takes each step, and then shows what the predicate has and whether it is dynamic.
//
// When a file replaces a dynamic predicate, SWI-Prolog makes it static even if that file declares it dynamic.
// Here it stays dynamic, so load/3 repeats the declaration.
const loadingHarness = `
:- dynamic message_hook/3.
message_hook(_, Kind, _) :- memberchk(Kind, [warning, error]).
save(File, Text) :- open(File, write, Out), write(Out, Text), close(Out).
load(File, Text, Declaration) :- save(File, Text), consult(File), ignore(catch(Declaration, _, true)).
step(Name, Step) :-
    catch(( Step -> Result = yes ; Result = no ), error(Error, _), functor(Error, Result, _)),
    Head =.. [Name, X],
    catch(findall(X, Head, Answers), error(existence_error(_, _), _), Answers = unknown),
    ( predicate_property(Head, dynamic) -> Kind = (dynamic) ; Kind = static ),
    format("~w:~w:~w ", [Result, Answers, Kind]).
run(Entry) :- call(Entry, Name, Steps), forall(member(Step, Steps), step(Name, Step)), nl.
`

// loadingSteps makes up what a user does to one predicate, with two plain files and a module.
//
// Each file keeps its declarations and has facts of its own. Otherwise SWI-Prolog 9.0.4 loses clauses
// of one file when another is loaded again.
type loadingSteps struct {
	*rand.Rand
	name   string
	folder string
	files  [3]struct{ dynamic, multifile bool } // the last is the module
}

func (g loadingSteps) fact(file int) string { return fmt.Sprintf("%s(%d)", g.name, 10*file+g.IntN(4)) }

func (g loadingSteps) source(file int) (text string) {
	if g.files[file].dynamic {
		text += fmt.Sprintf(":- dynamic %s/1. ", g.name)
	}
	if g.files[file].multifile {
		text += fmt.Sprintf(":- multifile %s/1. ", g.name)
	}
	for range 1 + g.IntN(3) {
		text += g.fact(file) + ". "
	}
	return text
}

func (g loadingSteps) step() string {
	file := g.IntN(2)
	switch g.IntN(12) {
	case 0, 1:
		return "assertz(" + g.fact(file) + ")"
	case 2:
		return "asserta(" + g.fact(file) + ")"
	case 3:
		return "retract(" + g.fact(file) + ")"
	case 4:
		return "dynamic(" + g.name + "/1)"
	case 5:
		path := fmt.Sprintf("'%s/%s_module.pl'", g.folder, g.name)
		text := fmt.Sprintf(":- module(m%s, [%[1]s/1]). %s", g.name, g.source(2))
		return fmt.Sprintf("(save(%s, '%s'), use_module(%[1]s))", path, text)
	}
	declaration := "true"
	if g.files[file].dynamic {
		declaration = "dynamic(" + g.name + "/1)"
	}
	return fmt.Sprintf("load('%s/%s_%d.pl', '%s', %s)", g.folder, g.name, file, g.source(file), declaration)
}

// TestRandomLoading compares sequences of consult, reconsult, assert, retract, dynamic, multifile and imports.
func TestRandomLoading(t *testing.T) {
	folder := filepath.ToSlash(t.TempDir())
	file, texts := gather(*programs, "run", func(seed int) (text, entry string) {
		g := loadingSteps{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), name: fmt.Sprint("q", seed), folder: folder}
		for i := range g.files {
			g.files[i].dynamic, g.files[i].multifile = g.IntN(2) == 0, g.IntN(4) == 0
		}
		steps := make([]string, 6)
		for i := range steps {
			steps[i] = g.step()
		}
		entry = fmt.Sprint("steps", seed)
		return fmt.Sprintf("%s(%s, [\n  %s]).\n", entry, g.name, strings.Join(steps, ",\n  ")), entry
	})
	s := newSession(t, Options{}, loadingHarness+file)
	s.run("main")
	theirs := swipl(t, map[string]string{mainFile: loadingHarness + file})
	compareEach(t, texts, strings.Split(s.out.String(), "\n"), strings.Split(theirs, "\n"))
}

// randomChanges makes a goal that changes the facts at/2, partly inside transactions, and shows them as it goes.
func randomChanges(r *rand.Rand, depth int) string {
	wrappers := []string{
		"snapshot((%s))", "snapshot((%s, retractall(at(_, _))))", "transaction((%s))", `\+ transaction((%s, fail))`,
	}
	goals := make([]string, 5)
	for i := range goals {
		row, column := fmt.Sprint(r.IntN(6)), fmt.Sprint(r.IntN(6))
		fact := fmt.Sprintf("at(%s, %s)", row, column)
		choices := []string{
			"assertz(" + fact + ")", "asserta(" + fact + ")", "assertz(at(_, " + column + "))",
			"ignore(retract(" + fact + "))", "retractall(at(" + row + ", _))", "retractall(at(_, " + column + "))",
			"show(at(" + row + ", _))", "show(at(_, " + column + "))", "show(" + fact + ")",
		}
		goals[i] = choices[r.IntN(len(choices))]
		if depth > 0 && r.IntN(3) == 0 {
			goals[i] = fmt.Sprintf(wrappers[r.IntN(len(wrappers))], randomChanges(r, depth-1))
		}
	}
	return strings.Join(goals, ", ")
}

// TestRandomTransactions compares snapshot/1 and transaction/1 with a model that saves and reasserts every fact.
func TestRandomTransactions(t *testing.T) {
	const harness = `
:- dynamic at/2.
show(Fact) :- forall(Fact, ( numbervars(Fact, 0, _), print(Fact) )).
run(Entry) :-
    retractall(at(_, _)),
    forall(( between(0, 5, R), between(0, 5, C) ), assertz(at(R, C))),
    call(Entry), show(at(_, _)), nl.
`
	const model = `
snapshot(Goal) :- findall(at(R, C), at(R, C), Saved), once(Goal), restore(Saved).
transaction(Goal) :- findall(at(R, C), at(R, C), Saved), ( Goal -> true ; restore(Saved), fail ).
restore(Facts) :- retractall(at(_, _)), maplist(assertz, Facts).
`
	file, texts := gather(*programs/3, "run", func(seed int) (text, entry string) {
		entry = fmt.Sprint("changes", seed)
		return entry + " :- " + randomChanges(rand.New(rand.NewPCG(uint64(seed), 1)), 3) + ".\n", entry
	})
	lines := func(program string) []string {
		s := newSession(t, Options{}, program)
		s.run("main")
		return strings.Split(s.out.String(), "\n")
	}
	compareEach(t, texts, lines(harness+file), lines(harness+model+file))
}
