package clpfd_test

import (
	_ "embed"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"chessprolog/internal/host"
)

var problems = flag.Int("problems", 200, "how many random problems to solve")

//go:embed testdata/harness.pl
var harness string

// output loads a program, and returns what a goal prints.
func output(t *testing.T, program, goal string) string {
	t.Helper()
	var out, errs strings.Builder
	interpreter := host.New(host.Options{Stdout: &out, Stderr: &errs})
	if err := interpreter.ConsultText(t.Context(), "test.pl", program); err != nil {
		t.Fatal(err, &errs)
	}
	if ok, err := interpreter.Once(t.Context(), goal); !ok || err != nil {
		t.Fatalf("%s: %v, %v", goal, ok, err)
	}
	return out.String()
}

func swiplOutput(t *testing.T, program, goal string) string {
	t.Helper()
	if _, err := exec.LookPath("swipl"); err != nil {
		t.Skip("swipl is not installed")
	}
	path := filepath.Join(t.TempDir(), "program.pl")
	if err := os.WriteFile(path, []byte(program), 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), "swipl", "-q", "-g", goal, "-t", "halt", path).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestRandomProblems(t *testing.T) {
	texts := make([]string, *problems)
	for seed := range texts {
		texts[seed] = randomProblem(seed)
	}
	program := harness + strings.Join(texts, "")
	want := strings.Split(output(t, program, "each(brute_force)"), "\n")
	compare := func(t *testing.T, out string) {
		got := strings.Split(out, "\n")
		if len(got) != len(texts)+1 || len(want) != len(got) {
			t.Fatalf("%d and %d results for %d problems", len(got)-1, len(want)-1, len(texts))
		}
		for seed, text := range texts {
			if got[seed] != want[seed] {
				t.Errorf("seed %d: %sgot  %.300s\nwant %.300s", seed, text, got[seed], want[seed])
			}
		}
	}
	for _, way := range []string{"labelled", "copied", "recalled(false)", "recalled(true)", "unified", "with_options"} {
		t.Run(way, func(t *testing.T) { compare(t, output(t, program, "each("+way+")")) })
	}
	for _, way := range []string{"labelled", "in_order"} {
		t.Run("swipl/"+way, func(t *testing.T) {
			theirs := strings.Split(swiplOutput(t, program, "each(limited("+way+"))"), "\n")
			ours := strings.Split(output(t, program, "each("+way+")"), "\n")
			compareOrder(t, texts, ours, theirs, want)
		})
	}
}

// compareOrder leaves out the few problems for which SWI-Prolog does not give the solutions that brute force does.
func compareOrder(t *testing.T, texts, ours, theirs, right []string) {
	set := func(line string) []string { return slices.Sorted(strings.SplitSeq(strings.Trim(line, "[]"), "],[")) }
	unfinished, wrong := 0, 0
	for seed, text := range texts {
		switch {
		case ours[seed] == theirs[seed]:
		case theirs[seed] == "unfinished":
			unfinished++
		case !slices.Equal(set(theirs[seed]), set(right[seed])):
			wrong++
			t.Logf("seed %d: %sswipl       %.200s\nbrute force %.200s", seed, text, theirs[seed], right[seed])
		default:
			t.Errorf("seed %d: %sgot  %.300s\nwant %.300s", seed, text, ours[seed], theirs[seed])
		}
	}
	t.Logf("of %d problems, swipl leaves %d unfinished and differs from brute force on %d",
		len(texts), unfinished, wrong)
	if unfinished+wrong > 2+len(texts)/10 {
		t.Error("too few problems could be compared")
	}
}
