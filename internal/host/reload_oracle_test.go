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
