package club

import "github.com/ichiban/prolog"

// Outranked returns everyone whom the player outranks, in the order of Prolog's answers.
// The name may be anything that a user types. An error in Prolog is returned.
func Outranked(p *prolog.Interpreter, player string) ([]string, error) {
	solutions, err := p.Query("outranks(?, Worse).", player)
	if err != nil {
		return nil, err
	}
	defer solutions.Close()
	var names []string
	for solutions.Next() {
		var answer struct{ Worse string }
		if err := solutions.Scan(&answer); err != nil {
			return nil, err
		}
		names = append(names, answer.Worse)
	}
	return names, solutions.Err()
}
