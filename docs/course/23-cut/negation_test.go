package cut_test

import (
	_ "embed"
	"strings"
	"testing"

	mini "course/22-prolog"
	"course/check"
	"course/reader"
	"course/trial"
)

func TestNegationAgreesWithProlog(t *testing.T) {
	simple := []string{"true", "fail", "n(X)", "n(Y)", "X = 2"}
	var goals []string
	for _, a := range simple {
		goals = append(goals, `\+ `+a, `\+ \+ `+a, `n(X), \+ `+a)
	}
	for _, parts := range check.Sequences(3, simple...) {
		if len(parts) == 3 {
			goals = append(goals, "("+parts[0]+" -> "+parts[1]+" ; "+parts[2]+") ; X = 0")
		}
	}
	trial.Compare(t, solve, facts, goals)
}

func TestCutsInAnIfThenElse(t *testing.T) {
	want(t, "p(X, Y) :- n(X), (n(Y), ! -> true ; fail).", "1-1 ; 2-1 ; 0-0")
	want(t, "p(X, Y) :- n(X), (n(Y) -> ! ; fail). p(3, 3).", "1-1 ; 0-0")
	want(t, "p(X, X) :- n(X), (fail -> true ; !). p(3, 3).", "1-1 ; 0-0")
	want(t, `p(X, X) :- n(X), \+ (!, fail).`, "1-1 ; 2-2 ; 0-0")
}

//go:embed board.pl
var board string

func TestYourPrologShowsABoard(t *testing.T) {
	prolog := check.Load(t, board)
	for _, goal := range []string{"show(1, [])", "show(3, [[wk,2,3],[bn,1,1]])", "queens(5, Pieces), show(5, Pieces)"} {
		check.Same(t, "what  ?- "+goal+".  prints", prolog.Output(goal), func() string {
			var out strings.Builder
			m, err := mini.New(board, &out)
			if err != nil {
				panic(err)
			}
			solve(m, reader.Term(goal), func() bool { return true })
			return out.String()
		})
	}
}
