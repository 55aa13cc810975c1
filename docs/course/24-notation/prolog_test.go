package notation_test

import (
	"cmp"
	_ "embed"
	"fmt"

	notation "course/24-notation"
)

//go:embed notation.pl
var program string

// termOf writes a move as writeq/1 writes the Prolog's.
func termOf(m notation.Move) string {
	from, action := cmp.Or(m.From, "none"), "moves"
	if from < "a" {
		from = "'" + from + "'"
	}
	if m.Takes {
		action = "takes"
	}
	return fmt.Sprintf("move(%s,%s,%s,%s)", m.Kind, from, action, m.To)
}
