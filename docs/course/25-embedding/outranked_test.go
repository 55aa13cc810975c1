package club_test

import (
	"fmt"
	"testing"

	"github.com/ichiban/prolog"

	club "course/25-embedding"
	"course/check"
)

func open(t *testing.T) *prolog.Interpreter {
	t.Helper()
	p, err := club.Open()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func outranked(p *prolog.Interpreter, player string) string {
	names, err := club.Outranked(p, player)
	if err != nil {
		return "an error"
	}
	return check.List(names)
}

func TestOutrankedTakesAnyName(t *testing.T) {
	for _, c := range []struct{ player, wanted string }{
		{"ed", "[]"},
		{"bo", "[Di,O'Hara,ed]"},
		{"ann", "[bo,cy,Di,O'Hara,ed]"},
		{"Di", "[O'Hara,ed]"},
		{"O'Hara", "[ed]"},
		{"ed, _) ; beat(_", "[]"},
	} {
		p := open(t)
		check.Want(t, fmt.Sprintf("Outranked(p, %q)", c.player), c.wanted, func() string { return outranked(p, c.player) })
	}
}

func TestOutrankedReturnsAnError(t *testing.T) {
	check.Want(t, "Outranked on an interpreter that has no outranks/2", "an error", func() string {
		return outranked(prolog.New(nil, nil), "ann")
	})
}
