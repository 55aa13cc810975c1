// Package builtins adds chess to a [prolog.Interpreter]: boards of any size
// with the simulator's rules, and the full game on 8×8 with its notations.
//
// Install [Library] to get the predicates. To write one of your own on the same
// boards, such as the move of a fairy piece, read its arguments with [Board]
// and give its answers with [UnifySquare].
package builtins

import (
	_ "embed"
	"fmt"
	"slices"

	"chessprolog/prolog"
)

var (
	//go:embed simulator.pl
	simulatorSource string
	//go:embed viewer.pl
	viewerSource string
)

// Library returns the chess predicates, for [prolog.Interpreter.Install].
func Library() prolog.Library {
	return prolog.Library{
		Title:    "Chess",
		Optional: true,
		Builtins: slices.Concat(
			squareBuiltins(), movableBuiltins(), pictureBuiltins(), checkBuiltins(),
			positionBuiltins(), motifBuiltins(), moveBuiltins(), searchBuiltins(),
			scanBuiltins(), gameBuiltins(), noteBuiltins(), writingBuiltins(), debuggerBuiltins(),
		),
		Sources: []prolog.Source{
			{Name: "simulator.pl", Text: simulatorSource},
			{Name: "viewer.pl", Text: viewerSource},
		},
	}
}

// reject raises a type_error or a domain_error, or an instantiation error if
// the culprit is unbound.
func reject(c *prolog.Call, kind, expected string, culprit prolog.Term, format string, args ...any) {
	if prolog.IsVar(culprit) {
		c.Throw(prolog.Atom("instantiation_error"), "")
	}
	c.Throw(prolog.Compound(kind, prolog.Atom(expected), culprit), fmt.Sprintf(format, args...))
}

const (
	typeError   = "type_error"
	domainError = "domain_error"
)

// intBetween expects an integer from low to high. The message calls it what.
func intBetween(c *prolog.Call, t prolog.Term, domain, what string, low, high int) int {
	n := c.Int(t)
	if n < low || n > high {
		reject(c, domainError, domain, t, "%s must be from %d to %d, not %d", what, low, high, n)
	}
	return n
}

// unifyText binds a variable to an atom, and compares an atom or a string by its text.
func unifyText(c *prolog.Call, t prolog.Term, text string) bool {
	return unifyTextAs(c, t, text, prolog.Atom)
}

// unifyTextAs is unifyText with a choice of prolog.Atom or prolog.String.
func unifyTextAs(c *prolog.Call, t prolog.Term, text string, as func(string) prolog.Term) bool {
	if prolog.IsVar(t) {
		return c.Unify(t, as(text))
	}
	return c.Text(t) == text
}
