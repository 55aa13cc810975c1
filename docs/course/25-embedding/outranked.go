package club

import "github.com/ichiban/prolog"

// Outranked returns everyone whom the player outranks, in the order of Prolog's answers.
// The name may be anything that a user types. An error in Prolog is returned.
func Outranked(p *prolog.Interpreter, player string) ([]string, error) {
	panic("not written yet: Outranked, in 25-embedding/outranked.go")
}
