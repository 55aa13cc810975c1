// Package club is a Go program that leaves its rules to Prolog.
package club

import (
	_ "embed"
	"errors"

	"github.com/ichiban/prolog"
)

//go:embed club.pl
var rules string

// Open returns an interpreter that knows the rules.
func Open() (*prolog.Interpreter, error) {
	p := prolog.New(nil, nil)
	// With this flag, a Go string arrives as an atom, and not as a list of characters.
	if err := p.Exec(":- set_prolog_flag(double_quotes, atom)."); err != nil {
		return nil, err
	}
	return p, p.Exec(rules)
}

// Beat reports whether one player has won against another.
func Beat(p *prolog.Interpreter, winner, loser string) (bool, error) {
	err := p.QuerySolution("beat(?, ?).", winner, loser).Err()
	if errors.Is(err, prolog.ErrNoSolutions) {
		return false, nil
	}
	return err == nil, err
}

// Square is what [Row, Column] is in the rules.
type Square struct{ Row, Column int }
