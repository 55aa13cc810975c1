package host

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"chessprolog/internal/fixture"
)

func leaves(n *TreeNode, kind string) (texts []string) {
	if string(n.Kind) == kind {
		texts = append(texts, n.Text)
	}
	for _, child := range n.Children {
		texts = append(texts, leaves(child, kind)...)
	}
	return texts
}

// TestWhyAgreesWithTheMachine checks on random programs that why/2 finds the answers that a query does.
func TestWhyAgreesWithTheMachine(t *testing.T) {
	compared := 0
	for seed := range *programs {
		text, entry := randomProgram(seed, control, nil)
		goal := "call(" + entry + ", X, Y)"
		fresh := func() *Interpreter {
			p := New(Options{MaxInferences: 20_000})
			if err := p.ConsultText(t.Context(), "random.pl", harness+"d(1). d(2).\n"+text); err != nil {
				t.Fatal(err)
			}
			return p
		}
		answers, throws := 0, false
		for _, err := range fresh().Query(t.Context(), goal) {
			answers++
			throws = throws || err != nil
		}
		if throws {
			continue
		}
		for n := max(1, answers); n <= answers+1; n++ {
			e, err := fresh().Why(t.Context(), goal, n)
			if err != nil || (e.Ending == "proved") != (n <= answers) {
				t.Errorf("%s\nhas %d answers, but why/2 says of answer %d:\n%s\n%v", text, answers, n, e.Text, err)
			}
		}
		compared++
	}
	if compared < *programs/4 {
		t.Errorf("only %d programs were compared", compared)
	}
}

func TestTreesHavePlaces(t *testing.T) {
	p := New(Options{})
	if err := p.ConsultText(t.Context(), "a.pl", "a(1).\na(2).\nb(X) :-\n    a(X),\n    X > 1.\n"); err != nil {
		t.Fatal(err)
	}
	e, err := p.Why(t.Context(), "b(X)", 1)
	if err != nil || e.Tree[0].Line != 3 || e.Tree[0].Children[0].Line != 2 || e.Tree[0].Children[1].Line != 5 {
		t.Errorf("the proof has wrong places: %s, %v", e.Text, err)
	}
	search, _ := p.SearchTree(t.Context(), "a(X)")
	sld, _ := p.SLDTree(t.Context(), "a(X)")
	for _, root := range []*TreeNode{search, sld} {
		if edge := root.Children[0].Children[1]; edge.File != "a.pl" || edge.Line != 2 {
			t.Errorf("the second edge is at %s:%d in\n%s", edge.File, edge.Line, root.Drawing())
		}
	}
}

func TestWhyNotHasNoEffects(t *testing.T) {
	var out strings.Builder
	p := New(Options{Stdout: &out})
	const harmless = `append([a], [b], L), member(_, L), length(L, _), nth1(1, L, _), maplist(atom, L),
		msort(L, _), atom_length(a, _),
		findall(X, between(1, 2, X), _), atomic_list_concat(L, _), sub_atom(a, _, _, _, _), char_type(a, alpha), f(a) =.. _,
		copy_term(L, _), dif(a, b), list_to_assoc([], _), pairs_keys([], _), catch(true, _, true), succ(1, _), sum_list([], _),
		aggregate_all(count, fail, _), select(a, L, _), reverse(L, _), last(L, _), atom_chars(a, _), forall(fail, true),
			limit(1, true)`
	if text := p.WhyNot(t.Context(), "write(a), "+harmless+", 1 > 2"); !strings.Contains(text, "1>2") || out.Len() > 0 {
		t.Errorf("it says %q, and prints %q", text, &out)
	}
	if text := p.WhyNot(t.Context(), "assertz(changed), fail"); text != "" {
		t.Errorf("it explains a goal with effects: %s", text)
	}
	if changed, _ := p.Once(t.Context(), "current_predicate(changed/0)"); changed {
		t.Error("it has changed the program")
	}
}

// TestCheckIsQuiet runs Check on the library, and on the programs of the cases. Some cases are about faulty programs.
func TestCheckIsQuiet(t *testing.T) {
	check := func(name, text string, excused ...string) {
		found, err := New(Options{Sandbox: true}).CheckText(t.Context(), name, text)
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range found {
			if !slices.Contains(excused, d.Cause) {
				t.Error(d)
			}
		}
	}
	read := func(file string) string {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	library, _ := filepath.Glob("../lib/library/pl/*.pl")
	if len(library) == 0 {
		t.Fatal("there is nothing to check")
	}
	for _, file := range library {
		check(file, read(file))
	}
	for _, c := range fixture.Read(t, "../../testdata/cases/*.txtar") {
		program, query, _ := c.Split()
		faults := []string{"syntax", "singleton", "discontiguous", "clause"} // which the loader reports too
		if strings.Contains(c.Name, "left-recursion") || strings.Contains(program, "spin :- spin.") {
			faults = append(faults, "left_recursion", "no_base_case")
		}
		if strings.Contains(query, "retract(") { // which declares its predicate
			faults = append(faults, "undefined")
		}
		if program != "" && len(c.Files) == 0 {
			check(c.Name, program, faults...)
		}
	}
}
