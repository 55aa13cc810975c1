package host

import "testing"

const copiers = `
app([], L, L).
app([X|A], L, [X|B]) :- app(A, L, B).

extra([X|A], [X|B]) :- extra(A, B).
extra([b|_], [stop]).
extra([], []).

same([], _, []).
same([X|A], X, [X|B]) :- same(A, X, B).

swapped([], L, M, L-M).
swapped([X|A], L, M, [X|B]) :- swapped(A, M, L, B).

shared([], []).
shared([X|A], [X|A]) :- shared(A, A).

:- dynamic grown/2.
grown([], []).
grown([X|A], [X|B]) :- grown(A, B).

:- table kept/2.
kept([], []).
kept([X|A], [X|B]) :- kept(A, B).

heat :-
    forall(between(1, 50, _), (
        app([a,b], [], _), extra([a,a], _), same([a,a], a, _), swapped([a,b], x, y, _), shared([a,b], _), grown([a,b], _))).
try(Goal) :-
    heat, catch(findall(Goal, limit(4, Goal), All), error(E, _), functor(E, All, _)),
    copy_term_nat(All, Plain), numbervars(Plain, 0, _), print(Plain), nl.
`

// TestCopyingClauses gives clauses that run as a Go loop, and some that nearly do, whatever could tell them from calls.
func TestCopyingClauses(t *testing.T) {
	goals := []string{
		"app([a,b,c,d], [e], _)",
		"app([A,B,A,f(B)], A, _)",
		"app([a,b,c|_], [e], _)",
		"app([a,b,c|d], [e], _)",
		"app([a,b,c|f(d,[])], [e], _)",
		"app([a,b,c,d], [], [a,b|_])",
		"app([a,b,c,d], [], [a,b,x|_])",
		"app(_, _, [a,b,c])",
		"(app([a,b,c], [], L), fail ; var(L))",
		`\+ \+ (app([a,b,L], [], [a|L]), cyclic_term(L))`,
		`(freeze(T, (T = [_|U], (var(U) -> write(early) ; write(late)))), app([a,b,c,d], [], [a|T]))`,
		"(freeze(T, T = [d]), app([a,b,c|T], [], [_,_,_,_]))",
		"(app([a,b,c,d], [], L), L = [_,_|C], setarg(2, C, [x]))",
		"setup_call_cleanup(set_prolog_flag(occurs_check, true), app([a,b,c,L], [], [a|L]), set_prolog_flag(occurs_check, false))",
		"extra([a,a,b,a], _)",
		"same([a,a,b], a, _)",
		"swapped([a,b,c], x, y, _)",
		"shared([a,b,c], _)",
		"(assertz(grown([c|_], [new])), grown([a,b,c,d], _))",
		`(kept([a,b,c,d], _), \+ \+ (abolish_all_tables, kept([a,b], _)))`,
		`\+ \+ (forall(between(1, 50, N), kept([N,N], _)), kept([u,v,w,x], _), current_table(kept([w,x], _), _))`,
		"call_with_depth_limit(app([a,b,c,d,e], [], _), 3, _)",
		"call_with_depth_limit(app([a,b,c,d,e], [], _), 30, _)",
		`\+ \+ (L = [a|L], call_with_inference_limit(app(L, [], _), 10000, R), write(R))`,
		`\+ \+ (call_with_inference_limit(app([a,b|L], [], [a|L]), 10000, R), write(R))`,
	}
	program := copiers
	for _, goal := range goals {
		program += "case((" + goal + ")).\n"
	}
	compareAll(t, map[string]string{mainFile: program + "main :- forall(case(Goal), try(Goal)).\n"}, goals)
}

func TestCopyingCountsEachCall(t *testing.T) {
	const goal = "heat, numlist(1, 500, L), statistics(inferences, A), app(L, [], _), statistics(inferences, B), C is B-A, print(C)"
	compiled, onVM := newSession(t, Options{}, copiers), newSession(t, Options{NoCompile: true}, copiers)
	compiled.run(goal)
	onVM.run(goal)
	if got, want := compiled.out.String(), onVM.out.String(); got != want {
		t.Errorf("%s inferences, and %s on the VM", got, want)
	}
}

func TestCopyingCanBeCancelled(t *testing.T) {
	s := newSession(t, Options{}, copiers)
	s.run("heat, L = [a|L], catch(call_with_time_limit(0.02, app(L, [], _)), Ball, true), Ball == time_limit_exceeded")
}
