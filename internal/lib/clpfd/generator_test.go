package clpfd_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// generator writes a small problem as a fact for testdata/harness.pl.
type generator struct {
	*rand.Rand
	vars []string
	// scale multiplies some numbers, so that domains come in each of their forms.
	scale string
}

func randomProblem(seed int) string {
	g := generator{Rand: rand.New(rand.NewPCG(uint64(seed), 12))}
	g.vars = []string{"A", "B", "C", "D"}[:2+g.IntN(3)]
	g.scale = g.pick("", "", "", "", "", "", "00", "00000000000000000000")
	var goals, constraints []string
	var values []string
	for _, v := range g.vars {
		members := g.numbers(2 + g.IntN(6))
		values, goals = append(values, list(members)), append(goals, v+" in "+strings.Join(members, ` \/ `))
	}
	for range 1 + g.IntN(3) {
		constraints = append(constraints, g.constraint())
	}
	// Constraints that come before the domains meet infinite ones.
	goals = append(goals, constraints...)
	if g.IntN(2) == 0 && !strings.Contains(list(constraints), "cumulative") {
		g.Shuffle(len(goals), func(i, j int) { goals[i], goals[j] = goals[j], goals[i] })
	}
	options := []string{
		g.pick("leftmost", "ff", "ffc", "min", "max"), g.pick("up", "down"), g.pick("step", "enum", "bisect"),
	}
	if g.IntN(3) == 0 {
		options = append(options, fmt.Sprintf("%s(A %s B)", g.pick("min", "max"), g.pick("+", "-", "*")))
	}
	return fmt.Sprintf("problem(%s, %s, %s, %s).\n", list(g.vars), list(values), list(goals), list(options))
}

func list(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) several(count int, item func() string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item()
	}
	return list(items)
}

func (g *generator) scaled(n int) string {
	if n != 0 && g.IntN(2) == 0 {
		return fmt.Sprintf("(%d%s)", n, g.scale)
	}
	return fmt.Sprintf("(%d)", n)
}

func (g *generator) numbers(count int) (members []string) {
	for _, n := range g.Perm(9)[:count] {
		members = append(members, g.scaled(n-3))
	}
	return members
}

func (g *generator) number() string { return g.scaled(g.IntN(9) - 3) }

func (g *generator) small() string { return fmt.Sprint(g.IntN(4)) }

func (g *generator) variable() string { return g.pick(g.vars...) }

func (g *generator) leaf() string {
	if g.IntN(4) == 0 {
		return g.number()
	}
	return g.variable()
}

// row returns some of the variables, each once, perhaps with a number among them.
func (g *generator) row() (items []string) {
	items = slices.Clone(g.vars)
	if g.IntN(3) == 0 {
		items = append(items, g.small())
	}
	g.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items[:max(2, len(items)-g.IntN(2))]
}

func (g *generator) relation() string { return g.pick("#=", "#=", `#\=`, "#<", "#=<", "#>", "#>=") }

// expression has a power of a variable only if partial is set: a reified one has no agreed meaning where it is
// undefined.
func (g *generator) expression(depth int, partial bool) string {
	if depth == 0 || g.IntN(4) == 0 {
		return g.leaf()
	}
	x, y := g.expression(depth-1, partial), g.expression(depth-1, partial)
	switch op := g.pick("+", "+", "-", "-", "*", "*", "//", "div", "mod", "rem", "^", "abs", "min", "max", "neg"); op {
	case "abs":
		return "abs(" + g.pick(x, g.leaf()+" - "+g.leaf()) + ")"
	case "neg":
		return "(-(" + x + "))"
	case "min", "max":
		return op + "(" + x + ", " + y + ")"
	case "^":
		if partial && g.scale == "" {
			return "(" + x + " ^ " + g.leaf() + ")"
		}
		return "(" + x + " ^ " + g.small() + ")"
	default:
		return "(" + x + " " + op + " " + y + ")"
	}
}

func (g *generator) formula(depth int) string {
	switch kind := g.IntN(8); {
	case depth > 0 && kind == 0:
		return `(#\ ` + g.formula(depth-1) + ")"
	case depth > 0 && kind < 7:
		left, connective := g.formula(depth-1), g.pick(`#\/`, `#\/`, `#/\`, `#\`, "#==>", "#<==", "#<==>")
		return "(" + left + " " + connective + " " + g.formula(depth-1) + ")"
	case kind == 1:
		return "(" + g.variable() + " in " + g.number() + ".." + g.pick("sup", "5") + ")"
	}
	return "(" + g.expression(1, false) + " " + g.relation() + " " + g.expression(g.IntN(2), false) + ")"
}

func (g *generator) constraint() string {
	row := g.row()
	switch g.IntN(30) {
	case 0, 1, 2, 3:
		return g.formula(2)
	case 4:
		return fmt.Sprintf("(%s in 0..1, %s #<==> %[1]s)", g.variable(), g.formula(1))
	case 5:
		return "all_different(" + list(row) + ")"
	case 6, 7:
		return "all_distinct(" + list(row) + ")"
	case 8:
		return "sum(" + list(row) + ", " + g.relation() + ", " + g.leaf() + ")"
	case 9:
		weights := g.several(len(row), g.number)
		return "scalar_product(" + weights + ", " + list(row) + ", " + g.relation() + ", " + g.leaf() + ")"
	case 10:
		return "element(" + g.variable() + ", " + g.several(4, g.leaf) + ", " + g.leaf() + ")"
	case 11:
		rows := g.several(20, func() string { return g.several(2, g.number) })
		return "tuples_in([" + list(row[:2]) + "], " + rows + ")"
	case 12:
		var pairs []string
		for _, key := range g.numbers(5) {
			pairs = append(pairs, key+"-"+g.pick("_", "_", "_", "0", "1", "2", g.variable()))
		}
		return "global_cardinality(" + list(row) + ", " + list(pairs) + ")"
	case 13:
		return "circuit(" + list(g.vars) + ")"
	case 14:
		return "serialized(" + list(row) + ", " + g.several(len(row), g.small) + ")"
	case 15:
		return "lex_chain(" + g.several(2+g.IntN(2), func() string { return g.several(2, g.leaf) }) + ")"
	case 16:
		return "chain(" + list(row) + ", " + g.pick("#=", "#<", "#=<", "#>", "#>=") + ")"
	case 17, 18:
		return g.variable() + " = " + g.variable()
	case 19:
		if g.scale == "" {
			amount := func() string { return g.pick("1", "2", g.variable()) }
			task := func() string { return fmt.Sprintf("task(%s, %s, _, %s, _)", g.leaf(), amount(), amount()) }
			return "cumulative(" + g.several(3, task) + ", [limit(" + g.pick("2", "3", "4") + ")])"
		}
	case 20:
		return "disjoint2(" + g.several(2, func() string { return "r(" + g.leaf() + ", 2, " + g.leaf() + ", 3)" }) + ")"
	}
	return g.expression(2, true) + " " + g.relation() + " " + g.expression(g.IntN(3), true)
}
