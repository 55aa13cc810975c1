package similar

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"chessprolog/internal/cmd/grade/intake"
)

const original = `:- use_module(library(clpfd)).
:- dynamic seen/1.
sorted([], []).
sorted([X|Xs], Sorted) :-
    sorted(Xs, Rest),
    insert(X, Rest, Sorted).

insert(X, [], [X]).
insert(X, [Y|Ys], [X,Y|Ys]) :- X #=< Y, \+ seen(X), write("early").
insert(X, [Y|Ys], [Y|Zs]) :- X #> Y, insert(X, Ys, Zs).
`

const disguised = `/* All my own work. */
:- use_module(library(clpfd)).
:- dynamic visited/1.
put(E,[],[E]).
put(E,[H|T],[E,H|T]) :-
	E #=< H, % in place
	\+ visited(E), write('done').
put(E,[H|T],[H|R]) :- put(E,T,R), E #> H, true.
oops( :- .
order([H|T],Out) :- order(T,Tmp), put(H,Tmp,Out).
order([],[]).`

const another = `sorted(L, S) :- permutation(L, S), ascending(S), !.
ascending([]).
ascending([_]).
ascending([A,B|T]) :- A =< B, ascending([B|T]).
`

func files(source string) []intake.File { return []intake.File{{Name: "hw.pl", Text: []byte(source)}} }

func classOf(sources ...string) (class [][]intake.File) {
	for _, source := range sources {
		class = append(class, files(source))
	}
	return class
}

// invented is a program of so many lines that is like no other.
func invented(random *rand.Rand, lines int) string {
	goals := []string{
		"%c is %c + %d", "nth1(%[3]d, %[1]c, %[2]c)", "%c > %c * %d", "p%[3]d(%[1]c, [%[2]c])", "%c = f(%c, %d)",
	}
	var source strings.Builder
	for i := range lines {
		fmt.Fprintf(&source, "p%d(A, [B|C]) :- !", i)
		for range 1 + random.IntN(3) {
			goal := goals[random.IntN(len(goals))]
			fmt.Fprintf(&source, ", "+goal, 'A'+random.IntN(4), 'A'+random.IntN(4), random.IntN(100))
		}
		source.WriteString(".\n")
	}
	return source.String()
}

func TestADisguisedCopy(t *testing.T) {
	match := func(a1, a2, b1, b2 int) Match { return Match{Clause{"hw.pl", a1, a2}, Clause{"hw.pl", b1, b2}} }
	want := []Pair{{A: 0, B: 3, Score: 1, Matches: []Match{
		match(3, 3, 11, 11), match(4, 6, 10, 10), match(8, 8, 4, 4), match(9, 9, 5, 7), match(10, 10, 8, 8),
	}}}
	if got := Pairs(classOf(original, another, "", disguised), nil); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWhatIsLeftOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	own := func() string { return invented(random, 2) }
	const short = "app([], L, L).\napp([H|T], L, [H|R]) :- app(T, L, R).\n"
	callsHomework := invented(random, 20) + "main :- todo([" + strings.Repeat("1,", 30) + "1]).\n"
	for name, c := range map[string]struct {
		class []string
		given string
	}{
		"a short answer":        {class: []string{short, short}},
		"what most have":        {class: []string{original + own(), original + own(), disguised, another}},
		"a hand-out":            {[]string{original, disguised}, original},
		"a starter with a hole": {[]string{callsHomework + "todo(1).", callsHomework + "todo(_)."}, callsHomework},
		"tables of facts":       {class: []string{strings.Repeat("edge(a, b).\n", 99), strings.Repeat("likes(c, d).\n", 99)}},
		"no Prolog":             {class: []string{"'\x00\xff /*", "X. 1. \"s\". true :- true. :- op(X, Y, Z). /*"}},
	} {
		if got := Pairs(classOf(c.class...), files(c.given)); got != nil {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestCopiesInALargeClass(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var sources []string
	for range 60 {
		sources = append(sources, original+invented(random, 20))
	}
	sources[7] = sources[3] + invented(random, 30)                   // padded
	sources[9] = strings.Replace(sources[3], ":- !", ":- nl, !", 10) // touched up
	var got []string
	for _, pair := range Pairs(classOf(sources...), nil) {
		got = append(got, fmt.Sprint(pair.A, pair.B))
		isAstray := func(m Match) bool { return m.A != m.B }
		if len(pair.Matches) < 15 || slices.ContainsFunc(pair.Matches, isAstray) {
			t.Errorf("most of the 20 clauses should match their own lines: %v", pair)
		}
	}
	if want := []string{"3 7", "3 9", "7 9"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// BenchmarkPairs shows how the time grows, for submissions of 100 lines.
func BenchmarkPairs(b *testing.B) {
	for _, size := range []int{300, 3000} {
		random := rand.New(rand.NewPCG(5, 6))
		var sources []string
		for range size {
			sources = append(sources, invented(random, 100))
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				Pairs(classOf(sources...), nil)
			}
		})
	}
}
