package host

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"chessprolog/internal/engine/syntax"
)

var programs = flag.Int("programs", 300, "how many random programs to compare")

// swipl loads a program and runs a goal, around the faults of SWI-Prolog 9.0.4. Two of its
// optimisations get some control programs wrong, and so does a variable that is first met in
// a branch, as in `p :- (fail -> a(Y) ; true), b(Y, Y)`. So each rule starts by mentioning its variables.
func swipl(t *testing.T, files map[string]string) string {
	if _, err := exec.LookPath("swipl"); err != nil {
		t.Skip("swipl is not installed")
	}
	const prelude = `:- set_prolog_flag(last_call_optimisation, false), set_prolog_flag(optimise_unify, false).
mention(_, _, _, _).
`
	files, rule := maps.Clone(files), regexp.MustCompile(`(?m)^p\d.* :- `)
	for name, text := range files {
		files[name] = rule.ReplaceAllString(text, "${0}mention(X, Y, Z, W), ")
	}
	files[mainFile] = prelude + files[mainFile]
	out, err := exec.Command("swipl", "-q", "-g", "main", "-t", "halt", saveAll(t, files)).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

const mainFile = "program.pl"

// saveAll writes the files in a new folder, and returns the path of the main one.
func saveAll(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, mainFile)
}

// batch is gather for control programs, which may be plain ones.
func batch(count int, onlyPlain bool, run string) (file string, texts []string) {
	kind := control
	if onlyPlain {
		kind = plain
	}
	return gather(count, run, func(seed int) (string, string) { return randomProgram(seed, kind, nil) })
}

// gather makes one file of many random programs. Its main/0 calls run on each.
func gather(count int, run string, program func(seed int) (text, entry string)) (file string, texts []string) {
	var entries []string
	for seed := range count {
		text, entry := program(seed)
		texts, entries = append(texts, text), append(entries, entry)
	}
	return strings.Join(texts, "") + fmt.Sprintf("main :- forall(member(P, [%s]), %s(P)).\n", strings.Join(entries, ","), run), texts
}

func compareEach(t *testing.T, texts, got, want []string) {
	t.Helper()
	if len(got) != len(texts)+1 || len(want) != len(got) {
		t.Fatalf("%d and %d results for %d programs", len(got)-1, len(want)-1, len(texts))
	}
	for seed, text := range texts {
		if got[seed] != want[seed] {
			t.Errorf("seed %d:\n%sgot\n%s\nwant\n%s", seed, text, got[seed], want[seed])
		}
	}
}

func TestRandomPrograms(t *testing.T) {
	for name, kind := range map[string]flavour{"control": control, "modules": modular, "coroutines": coroutined} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{}
			file, texts := gather(*programs, "run", func(seed int) (string, string) { return randomProgram(seed, kind, files) })
			for seed := range texts {
				texts[seed] += files[fmt.Sprintf("m%d_0.pl", seed)] + files[fmt.Sprintf("m%d_1.pl", seed)]
			}
			files[mainFile] = harness + file
			compareAll(t, files, texts)
		})
	}
	t.Run("tabling", func(t *testing.T) {
		file, texts := gather(*programs, "run", randomDatalog)
		compareAll(t, map[string]string{mainFile: tabledHarness + file}, texts)
	})
}

// compareAll has each tier and SWI-Prolog run main/0, which prints a line for each of texts.
func compareAll(t *testing.T, files map[string]string, texts []string) {
	path := saveAll(t, files)
	lines := func(options Options) []string {
		s := newSession(t, options, fmt.Sprintf(":- consult(%s).", syntax.QuoteAtom(path)))
		s.run("main")
		return strings.Split(s.out.String(), "\n")
	}
	onVM := lines(Options{NoCompile: true})
	t.Run("compiled", func(t *testing.T) { compareEach(t, texts, lines(Options{CompileAtOnce: true}), onVM) })
	t.Run("mixed", func(t *testing.T) { compareEach(t, texts, lines(Options{}), onVM) })
	t.Run("swipl", func(t *testing.T) { compareEach(t, texts, onVM, strings.Split(swipl(t, files), "\n")) })
}

// TestPorts compares the ports of the programs' own predicates with SWI-Prolog's.
func TestPorts(t *testing.T) {
	const exhaust = "exhaust(P) :- catch((call(P, _, _), fail ; true), _, true).\n"
	file, texts := batch(*programs, true, "watch")
	theirs := swipl(t, map[string]string{mainFile: file + exhaust + `
prolog_trace_interception(Port, Frame, _, continue) :-
    prolog_frame_attribute(Frame, goal, Goal),
    functor(Port, Name, _),
    format("~w: (0) ~w~n", [Name, Goal]).
watch(P) :- visible(-unify), trace, exhaust(P), notrace, writeln(===).
`})
	s := newSession(t, Options{}, file+exhaust+"watch(P) :- trace, exhaust(P), notrace, writeln(user_error, ===).\n")
	s.run("main")

	port := regexp.MustCompile(`(\w+): \(\d+\) (?:user:)?(p\d+_\d)\(`)
	ports := func(trace string) (found []string) {
		for part := range strings.SplitSeq(trace, "===") {
			var line strings.Builder
			for _, match := range port.FindAllStringSubmatch(part, -1) {
				fmt.Fprint(&line, strings.ToLower(match[1]), " ", match[2], ", ")
			}
			found = append(found, line.String())
		}
		return found
	}
	compareEach(t, texts, ports(s.errs.String()), ports(theirs))
}
