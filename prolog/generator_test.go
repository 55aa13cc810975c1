package prolog

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// generator writes random programs that are dense in control constructs. A
// predicate calls only those after it, so every program ends.
type generator struct {
	*rand.Rand
	seed    int
	current int  // the predicate being written
	plain   bool // only what both tracers show alike: no library predicate that calls goals, but catch/3
}

const predicates = 4

// harness is what the generated programs need. run/1 prints one line.
const harness = `
:- dynamic d/1.
say(T) :- \+ \+ (numbervars(T, 0, _), writeq(T), write(' ')).
room :- flag(added, N, N+1), N < 5.
run(G) :-
    flag(added, _, 0),
    retractall(d(_)), assertz(d(1)), assertz(d(2)),
    catch((call(G, X, Y), say(answer(X, Y)), fail ; true), Ball, caught(Ball)),
    nl.
caught(error(E, _)) :- !, say(E).
caught(Ball) :- say(Ball).
`

func randomProgram(seed int, plain bool) (text, entry string) {
	g := generator{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), seed: seed, plain: plain}
	var out strings.Builder
	for g.current = range predicates {
		for range 1 + g.IntN(3) {
			second := g.term()
			if plain { // SWI-Prolog would not index on it, and so would show a Redo that we spare
				second = g.variable()
			}
			fmt.Fprintf(&out, "%s(%s, %s)", g.name(g.current), g.term(), second)
			if g.current < predicates-1 || g.IntN(2) == 0 {
				fmt.Fprintf(&out, " :- %s, %s", g.goal(g.IntN(4)), g.goal(g.IntN(3)))
			}
			out.WriteString(".\n")
		}
	}
	return out.String(), g.name(0)
}

func (g *generator) name(i int) string { return fmt.Sprintf("p%d_%d", g.seed, i) }

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) variable() string { return g.pick("X", "Y", "Z", "W") }

func (g *generator) term() string {
	if g.IntN(3) == 0 {
		return g.pick("1", "2", "a", "f(1)")
	}
	return g.variable()
}

// goal fills in a pattern, in which G stands for a smaller goal, T for a term, V for a variable and N for a number.
func (g *generator) goal(depth int) string {
	var out strings.Builder
	for _, r := range g.pattern(depth) {
		switch r {
		case 'G':
			out.WriteString(g.goal(depth - 1))
		case 'T':
			out.WriteString(g.term())
		case 'V':
			out.WriteString(g.variable())
		case 'N':
			fmt.Fprint(&out, 1+g.IntN(3))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func (g *generator) pattern(depth int) string {
	switch {
	case depth > 0 && (g.plain || g.IntN(3) > 0):
		return g.pick("(G, G)", "(G, G)", "(G, G)", "(G ; G)", "(G ; G)", "(G -> G ; G)", "(G -> G ; G)", "(G -> G)",
			"(G *-> G ; G)", `\+ (G)`, "catch((G), ball(N), (G))")
	case depth > 0:
		return g.pick("call((G))", "once((G))", "ignore((G))", "(G *-> G)", "forall((G), (G))", "call(call, (G))",
			"catch((G), error(_, _), (G))", "catch((G), ball(V), (G))", `\+ \+ (findall(T, (G), L), say(L))`,
			`\+ (bagof(V, (G), L), say(L), fail)`, "setup_call_cleanup(say(in), once((G)), say(out))")
	case g.IntN(3) == 0 && g.current < predicates-1:
		return g.name(g.current+1+g.IntN(predicates-1-g.current)) + "(T, T)"
	case g.plain:
		return g.pick("!", "!", "V = T", "V = N", "integer(V)", "N < N", "N =< 2", "throw(ball(N))")
	}
	return g.pick("!", "!", "!", "true", "fail", "say(N)", "say(V)", "say(V)", "member(V, [1,2,3])", "member(V, [1,2,3])", "between(1, 2, V)",
		"V = T", "V = N", "V == T", `V \= T`, "var(V)", "(integer(V), V > 1)", "V is T + 1", "throw(ball(N))",
		"d(V)", "(room, assertz(d(N)))", "(room, asserta(d(N)))", "retract(d(V))")
}
