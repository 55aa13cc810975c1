package clpb_test

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"chessprolog/internal/host"
)

var problems = flag.Int("problems", 150, "how many random problems to solve")

//go:embed testdata/harness.pl
var harness string

// generator writes random formulas over some variables.
type generator struct {
	*rand.Rand
	vars   []string
	locals int
}

func (g *generator) formula(depth int) string {
	connectives := []string{"+", "+", "*", "#", "=:=", `=\=`, "=<", ">=", "<", ">"}
	switch kind := g.IntN(12); {
	case depth == 0 && kind == 0:
		return fmt.Sprint(g.IntN(2))
	case depth == 0 || kind == 0:
		return g.vars[g.IntN(len(g.vars))]
	case kind == 1:
		return "~(" + g.formula(depth-1) + ")"
	case kind == 2:
		return fmt.Sprintf("%c(%s)", "+*"[g.IntN(2)], g.formulas(depth-1, g.IntN(4)))
	case kind == 3:
		counts := fmt.Sprintf("[%d,%d-%d]", g.IntN(4), g.IntN(4), g.IntN(4))
		return fmt.Sprintf("card(%s, %s)", counts, g.formulas(depth-1, g.IntN(5)))
	case kind == 4:
		g.locals++
		local := fmt.Sprintf("_L%d", g.locals)
		g.vars = append(g.vars, local)
		body := g.formula(depth - 1)
		g.vars = g.vars[:len(g.vars)-1]
		return fmt.Sprintf("%s^(%s)", local, body)
	}
	return fmt.Sprintf("(%s) %s (%s)", g.formula(depth-1), connectives[g.IntN(len(connectives))], g.formula(depth-1))
}

func (g *generator) formulas(depth, count int) string {
	items := make([]string, count)
	for i := range items {
		items[i] = g.formula(depth)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func randomProblem(seed int) string {
	g := generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
	var weights []string
	for i := range 2 + g.IntN(4) {
		g.vars = append(g.vars, fmt.Sprintf("_X%d", i))
		weights = append(weights, fmt.Sprint(g.IntN(7)-3))
	}
	return fmt.Sprintf("problem([%s], %s, %s, [%s]).\n",
		strings.Join(g.vars, ","), g.formulas(1+g.IntN(3), 1+g.IntN(3)), g.formula(2), strings.Join(weights, ","))
}

func output(t *testing.T, program, way string) []string {
	t.Helper()
	var out, errs strings.Builder
	interpreter := host.New(host.Options{Stdout: &out, Stderr: &errs})
	if err := interpreter.ConsultText(t.Context(), "test.pl", program); err != nil {
		t.Fatal(err, &errs)
	}
	if ok, err := interpreter.Once(t.Context(), "each("+way+")"); !ok || err != nil {
		t.Fatalf("%s: %v, %v", way, ok, err)
	}
	return strings.Split(out.String(), "\n")
}

func swiplOutput(t *testing.T, program, way string) []string {
	t.Helper()
	if _, err := exec.LookPath("swipl"); err != nil {
		t.Skip("swipl is not installed")
	}
	path := filepath.Join(t.TempDir(), "program.pl")
	if err := os.WriteFile(path, []byte(program), 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), "swipl", "-q", "-g", "each("+way+")", "-t", "halt", path).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(out), "\n")
}

func TestRandomProblems(t *testing.T) {
	texts := make([]string, *problems)
	for seed := range texts {
		texts[seed] = randomProblem(seed)
	}
	program := harness + strings.Join(texts, "")
	compare := func(t *testing.T, got, want []string) {
		if len(got) != len(texts)+1 || len(want) != len(got) {
			t.Fatalf("%d and %d results for %d problems", len(got)-1, len(want)-1, len(texts))
		}
		for seed, text := range texts {
			if got[seed] != want[seed] {
				t.Errorf("seed %d: %sgot  %.300s\nwant %.300s", seed, text, got[seed], want[seed])
			}
		}
	}
	table := output(t, program, "solutions(table_rows)")
	for _, way := range []string{"labelled", "unified", "copied", "copy_unified", "recalled", "aliased"} {
		t.Run(way, func(t *testing.T) { compare(t, output(t, program, "solutions("+way+")"), table) })
	}
	t.Run("report", func(t *testing.T) {
		compare(t, output(t, program, "solver_report(weighted_maximum)"), output(t, program, "table_report"))
	})
	for _, way := range []string{"in_order", "solver_report(if_all_free)"} {
		t.Run("swipl/"+way, func(t *testing.T) { compare(t, output(t, program, way), swiplOutput(t, program, way)) })
	}
}

// With all of As before all of Bs, the diagram for their equality has 2^40 nodes.
func TestLimitStopsAHugeDiagram(t *testing.T) {
	const program = `:- use_module(library(clpb)).
same(A, B, A =:= B).
huge :- length(As, 40), length(Bs, 40), sat(+[1|As]), maplist(same, As, Bs, Fs), sat(*(Fs) + _).
`
	interpreter := host.New(host.Options{})
	if err := interpreter.ConsultText(t.Context(), "test.pl", program); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := interpreter.Once(ctx, "huge"); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v, want the deadline", err)
	}
	if ok, err := interpreter.Once(t.Context(), "sat(A * ~B), A-B == 1-0"); !ok || err != nil {
		t.Fatalf("afterwards: %v, %v", ok, err)
	}
}
