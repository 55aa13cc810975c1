package host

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
	current int // the predicate being written
	flavour flavour
}

type flavour int

const (
	control    flavour = iota
	plain              // only what both tracers show alike: no library predicate that calls goals, but catch/3
	modular            // spread over two modules, which have private predicates of the same names
	coroutined         // with goals that wait
)

const predicates = 4

// harness is what the generated programs need. run/1 prints one line.
const harness = `
:- dynamic d/1.
say(T) :- copy_term_nat(T, C), numbervars(C, 0, _), writeq(C), write(' ').
room :- flag(added, N, N+1), N < 5.
run(G) :-
    flag(added, _, 0),
    retractall(d(_)), assertz(d(1)), assertz(d(2)),
    catch((call(G, X, Y), say(answer(X, Y)), fail ; true), Ball, caught(Ball)),
    nl.
succ_or_self(N, N).
succ_or_self(N, M) :- M is N + 1, !.
caught(error(E, _)) :- !, say(E).
caught(Ball) :- say(Ball).
`

// randomProgram returns the text of a program and the name of its first predicate. A modular one also has files, by name.
func randomProgram(seed int, kind flavour, files map[string]string) (text, entry string) {
	g := generator{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), seed: seed, flavour: kind}
	var definitions [predicates]string
	for g.current = range predicates {
		definitions[g.current] = g.predicate()
	}
	if kind != modular {
		return strings.Join(definitions[:], ""), g.name(0)
	}
	for i := range 2 {
		exports, extra := fmt.Sprintf("%s/2, %s/2", g.name(i), g.name(i+2)), ""
		if i == 1 {
			exports, extra = exports+", lend/1, keep/1", ":- meta_predicate lend(0).\nlend(G) :- call(G).\nkeep(G) :- call(G).\n"
		}
		files[g.module(i)+".pl"] = fmt.Sprintf(":- module(%s, [%s]).\n:- use_module(%s).\n:- dynamic d/1.\nd(1).\nd(%d).\nown(%[4]d).\n%s%s%s",
			g.module(i), exports, g.module(1-i), i+2, extra, definitions[i], definitions[i+2])
	}
	return fmt.Sprintf(":- use_module(%s).\n", g.module(0)), g.name(0)
}

func (g *generator) predicate() string {
	var out strings.Builder
	for range 1 + g.IntN(3) {
		second := g.term()
		if g.flavour == plain { // SWI-Prolog would not index on it, and so would show a Redo that we spare
			second = g.variable()
		}
		fmt.Fprintf(&out, "%s(%s, %s)", g.name(g.current), g.term(), second)
		if g.current < predicates-1 || g.IntN(2) == 0 {
			fmt.Fprintf(&out, " :- %s, %s", g.goal(g.IntN(4)), g.goal(g.IntN(3)))
		}
		out.WriteString(".\n")
	}
	return out.String()
}

func (g *generator) module(i int) string { return fmt.Sprintf("m%d_%d", g.seed, i) }

func (g *generator) name(i int) string { return fmt.Sprintf("p%d_%d", g.seed, i) }

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) variable() string { return g.pick("X", "Y", "Z", "W") }

func (g *generator) term() string {
	if g.IntN(3) == 0 {
		return g.pick("1", "2", "a", "f(1)")
	}
	return g.variable()
}

// goal fills in a pattern, in which G stands for a smaller goal, T for a term, V for a variable,
// M for a module and N for a number.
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
		case 'M':
			out.WriteString(g.module(g.IntN(2)))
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
	case depth > 0 && g.flavour == modular && g.IntN(4) == 0:
		return g.pick("M:(G)", "lend((G))")
	case depth > 0 && (g.flavour == plain || g.IntN(3) > 0):
		return g.pick("(G, G)", "(G, G)", "(G, G)", "(G ; G)", "(G ; G)", "(G -> G ; G)", "(G -> G ; G)", "(G -> G)",
			"(G *-> G ; G)", `\+ (G)`, "catch((G), ball(N), (G))")
	case depth > 0 && g.flavour == coroutined: // no bagof/3, whose groups would come in the order of their variables
		return g.pick("call((G))", "once((G))", "ignore((G))", "forall((G), (G))", "catch((G), error(_, _), (G))",
			"catch((G), ball(V), (G))", `\+ \+ (findall(T, (G), L), say(L))`)
	case depth > 0:
		return g.pick("call((G))", "once((G))", "ignore((G))", "(G *-> G)", "forall((G), (G))", "call(call, (G))",
			"catch((G), error(_, _), (G))", "catch((G), ball(V), (G))", `\+ \+ (findall(T, (G), L), say(L))`,
			`\+ (bagof(V, (G), L), say(L), fail)`, "setup_call_cleanup(say(in), once((G)), say(out))")
	case g.IntN(3) == 0 && g.current < predicates-1:
		return g.name(g.current+1+g.IntN(predicates-1-g.current)) + "(T, T)"
	case g.flavour == modular && g.IntN(2) == 0:
		return g.pick("own(V)", "own(V)", "M:own(V)", "M:d(V)", "maplist(own, [V])", "lend(own(V))", "keep(own(V))",
			"(room, assertz(M:d(N)))", "M:retract(d(V))", `call([A]>>own(A), V)`, "setof(A, B^(own(A), d(B)), [V|_])")
	case g.flavour == coroutined && g.IntN(3) > 0:
		return g.pick("dif(V, T)", "dif(V, T)", "dif(V-V, T-T)", "freeze(V, say(N))", "freeze(V, V = T)", "freeze(V, member(V, [1,2]))",
			"freeze(V, V > 1)", "when(ground(V), say(N))", "V = T", "V = N", "V = N", "memberchk(V, [1,2,3])", "atom_length(ab, V)",
			"functor(f(a), _, V)", "succ_or_self(N, V)")
	case g.flavour == plain:
		return g.pick("!", "!", "V = T", "V = N", "integer(V)", "N < N", "N =< 2", "throw(ball(N))")
	}
	return g.pick("!", "!", "!", "true", "fail", "say(N)", "say(V)", "say(V)", "member(V, [1,2,3])", "member(V, [1,2,3])", "between(1, 2, V)",
		"V = T", "V = N", "V == T", `V \= T`, "var(V)", "(integer(V), V > 1)", "V is T + 1", "throw(ball(N))",
		"d(V)", "(room, assertz(d(N)))", "(room, asserta(d(N)))", "retract(d(V))")
}

// tabledHarness prints the sorted answers of some calls of a predicate, with each pattern of bound arguments.
const tabledHarness = `
run(P) :-
    forall(member(X-Y, [1-_, _-2, 3-1, _-_, Z-Z]), (findall(X-Y, call(P, X, Y), L), msort(L, S), writeq(S))),
    nl.
hop(G, X, Y) :- call(G, X, Z), Z =\= X, Y = Z.
`

// randomDatalog writes tabled predicates that call each other in any order, over a random graph.
// They may negate the last, which calls only itself.
func randomDatalog(seed int) (text, entry string) {
	g := generator{Rand: rand.New(rand.NewPCG(uint64(seed), 2)), seed: seed}
	var out strings.Builder
	edge := fmt.Sprintf("e%d", seed)
	for range 3 + g.IntN(5) {
		fmt.Fprintf(&out, "%s(%d, %d).\n", edge, 1+g.IntN(5), 1+g.IntN(5))
	}
	for i := range predicates {
		last := i == predicates-1
		callee := func() string {
			switch {
			case g.IntN(3) == 0:
				return edge
			case last:
				return g.name(i)
			}
			return g.name(g.IntN(predicates))
		}
		fmt.Fprintf(&out, ":- table %s/2.\n", g.name(i))
		for range 2 + g.IntN(2) {
			body := g.pick("A(X, Y)", "A(Y, X)", "A(X, Z), B(Z, Y)", "A(X, Z), B(Z, Y)", "A(Z, Y), B(X, Z)", "(A(X, Y) ; B(Y, X)), X =< Y",
				"hop(A, X, Y)", "call((A(X, Z), (Z > 2 -> B(Z, Y) ; Y = Z)))", "maplist(A, [X, Z], [Z, Y])", "A(X, Z), Y is Z mod 5 + 1")
			if !last && g.IntN(4) == 0 {
				body += g.pick(", tnot(C(X, Y))", `, \+ C(Y, X)`)
			}
			body = strings.NewReplacer("A", callee(), "B", callee(), "C", g.name(predicates-1)).Replace(body)
			fmt.Fprintf(&out, "%s(X, Y) :- %s.\n", g.name(i), body)
		}
	}
	return out.String(), g.name(0)
}
