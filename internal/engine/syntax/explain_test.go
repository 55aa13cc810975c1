package syntax

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"chessprolog/internal/engine/term"
)

// In each mistake, ‸ marks where the caret belongs.
func TestMistakes(t *testing.T) {
	for _, c := range [][2]string{
		{"p(X) :- X ‸<= 3.", "write =<"},
		{"p(X) :- X‸<=-3.", "write =<"},
		{"p(X) :- X ‸!= 3.", `write \=`},
		{"p(X) :- X ‸!== 3.", `write \==`},
		{"p(X) :- X ‸<> 3.", `write \=`},
		{"p(X) :- X ‸≥ 3.", "write >="},
		{"p(X) :- X ‸=> 3.", "write >="},
		{"p(X) :- q, X ‸=> 3, r.", "write >="},
		{"p(X) :- ‸!q(X).", `write \+`},
		{"p(X) :- ‸not q(X).", `write \+`},
		{"p :- q ‸&& r.", "comma"},
		{"p :- q ‸and r.", "comma"},
		{"p :- q ‸|| r.", "write ;"},
		{"p(X) :- ‸if X > 1 then q.", "-> Then"},
		{"p(X) :- X ‸+= 1.", "never changes"},
		{"p(X) :- 1 < X ‸< 8.", "two goals"},
		{"p(X) :- 1 =< X ‸=< 8.", "two goals"},
		{`p(X) :- X = ‸\+ a.`, "brackets"},
		{"p(X) :- X ‸#= 1.", "clpfd"},
		{"p(X, Y) :- sat(X ‸# Y).", "clpb"},
		{"p(-3‸..-1).", "space before the minus"},
		{"p(X) :- X‸=-1.", "spaces between operators"},
		{`p ‸: - \+ q.`, "space inside :-"},
		{"p ‸<- q.", "Head :- Body"},
		{"‸// a comment\np.", "use %"},
		{"‸// it moves\np.", "use %"},
		{"‸// it's the rook\np.", "use %"},
		{"‸# a comment\np.", "use %"},
		{"p :- q, ‸// a comment\n r.", "use %"},
		{"‸Rook(a1).", "write rook"},
		{"p :- ‸Write(x).", "write write"},
		{"p(G) :- ‸G(x).", "call(G"},
		{"p(X) :- write‸ (X).", "space between write"},
		{"p :- q(a)‸ r(b).", "comma is missing"},
		{"p :-\n  q(a)‸\n  r(b).", "comma is missing"},
		{"p :-\n  nl‸\n  ( a ; b ).", "comma is missing"},
		{"p([a‸ b]).", "comma is missing"},
		{"p(white‸ king).", "quotes"},
		{"p(a)‸\np(b).", "full stop is missing"},
		{"p :-\n  q‸\nr :- s.", "full stop is missing"},
		{"p(a)‸ p(b).", "full stop"},
		{"p(a)‸", "full stop is missing"},
		{"p(X)‸\n  q(X).", "write :-"},
		{"p :- q‸,\nr :- s.", "joins two clauses"},
		{"p(a)‸.p(b).", "followed by a space"},
		{"p :- q‸,.", "nothing follows"},
		{"p(a‸,).", "nothing follows"},
		{"p(a,‸,b).", "two commas"},
		{"p ‸:- .", "nothing follows :-"},
		{"p(X) :- X is 1 ‸+ .", "nothing follows +"},
		{"p([H|T‸,U]).", "only one term"},
		{"p‸(a, b.", "never closed"},
		{"p :- q‸(a, r(b).", "never closed"},
		{"p‸(a :- q(a).", "never closed"},
		{"p‸(a\np(b).", "never closed"},
		{"p([a, b‸).", "does not match the ["},
		{"p(a)‸).", "closes nothing"},
		{"p :- write(‸'hello).", "never closed"},
		{"p :- write(‸'hello).\nq :- write('bye').", "not closed on its line"},
		{"p :- write(‸\"hello), nl.\nq :- write(\"bye\").", "not closed on its line"},
		{"p :- write('it‸'s'), nl.", "twice"},
		{"p :- write(‸“hello”).", "curly quote"},
		{"p :- write(‸‘hello there’).", "curly quote"},
		{"p(X) :‸– q(X).", "dash"},
		{"p(a‸，b).", "full-width"},
		{"p(‸\u200ba).", "invisible"},
		{"p(‸1st).", "cannot start with a digit"},
		{"p(L) :- X = L‸[0].", "nth1/3"},
		{`p('C:‸\dir').`, "backslash"},
		{"p. ‸/* open\nq.", "never closed"},
		{"p(‸1r0).", "cannot have the denominator 0"},
		{"p(X) :- X ‸in 1..8.", "use_module(library(clpfd))"},
		{"main‸{ write(a) }.", "a brace cannot follow main"},
		{"p(X) :- X = a‸.b.", "followed by a space"},
		{"p(X) :- Y = X‸.q(Y) :- r.", "followed by a space"},
		{"p(point{x:1, ‸x:2}).", "has the key x twice"},
		{"p(point{x‸:-1}).", "as in x: -1"},
		{"p(point{x:1, y‸ = 2}).", "a colon is missing after the key y"},
		{"p(point{‸X:1}).", "X cannot be a key"},
		{"p(point{x:1‸,}).", "nothing follows this comma"},
		{"p(point‸{x:1.", "never closed"},
		{"p(‸{|html||<p>It's. Late.|}).", "does not have quasi-quotations"},
		{"p(X, ‸{|string(X)||Hello {X}|}).", "does not have string interpolation"},
		{`p(X, ‸f"Hello {X}").`, "does not have string interpolation"},
	} {
		before, after, _ := strings.Cut(c[0], "‸")
		want := Pos{strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]) + 1}
		var err error
		for src := TextSource(before + after); err == nil; {
			_, err = NewDialect().Read(src, new(term.Store))
		}
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Pos != want || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%q: got %v, want %q at %v", c[0], err, c[1], want)
		}
	}
}

func TestDoubt(t *testing.T) {
	for text, want := range map[string]bool{"p(X) : - q(X), r": true, "p : - q": true, "p(a : -b)": false, "p :- a : -b": false} {
		if doubt := parse(t, text).Doubt; (doubt != nil) != want {
			t.Errorf("%s: got %v", text, doubt)
		}
	}
}
