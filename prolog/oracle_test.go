package prolog

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var programs = flag.Int("programs", 500, "how many random programs to compare")

// swipl loads a program and runs a goal, around the faults of SWI-Prolog 9.0.4. Two of its
// optimisations get some control programs wrong, and so does a variable that is first met in
// a branch, as in `p :- (fail -> a(Y) ; true), b(Y, Y)`. So each rule starts by mentioning its variables.
func swipl(t *testing.T, program, goal string) string {
	if _, err := exec.LookPath("swipl"); err != nil {
		t.Skip("swipl is not installed")
	}
	const flags = ":- set_prolog_flag(last_call_optimisation, false), set_prolog_flag(optimise_unify, false).\n"
	program = regexp.MustCompile(`(?m)^p\d.* :- `).ReplaceAllString(program, "${0}mention(X, Y, Z, W), ") + "mention(_, _, _, _).\n"
	path := filepath.Join(t.TempDir(), "program.pl")
	if err := os.WriteFile(path, []byte(flags+program), 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command("swipl", "-q", "-g", goal, "-t", "halt", path).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

// batch makes one file of many random programs. Its main/0 calls run on each.
func batch(count int, plain bool, run string) (file string, texts []string) {
	var entries []string
	for seed := range count {
		text, entry := randomProgram(seed, plain)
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
	file, texts := batch(*programs, false, "run")
	lines := func(options Options) []string {
		s := newSession(t, options, harness+file)
		s.run("main")
		return strings.Split(s.out.String(), "\n")
	}
	onVM := lines(Options{NoCompile: true})
	t.Run("compiled", func(t *testing.T) { compareEach(t, texts, lines(Options{CompileAtOnce: true}), onVM) })
	t.Run("mixed", func(t *testing.T) { compareEach(t, texts, lines(Options{}), onVM) })
	t.Run("swipl", func(t *testing.T) { compareEach(t, texts, onVM, strings.Split(swipl(t, harness+file, "main"), "\n")) })
}

// TestPorts compares the ports of the programs' own predicates with SWI-Prolog's.
func TestPorts(t *testing.T) {
	const exhaust = "exhaust(P) :- catch((call(P, _, _), fail ; true), _, true).\n"
	file, texts := batch(*programs, true, "watch")
	theirs := swipl(t, file+exhaust+`
prolog_trace_interception(Port, Frame, _, continue) :-
    prolog_frame_attribute(Frame, goal, Goal),
    functor(Port, Name, _),
    format("~w: (0) ~w~n", [Name, Goal]).
watch(P) :- visible(-unify), trace, exhaust(P), notrace, writeln(===).
`, "main")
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
