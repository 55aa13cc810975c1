package machine

import (
	"strconv"
	"sync/atomic"
	"unicode/utf8"

	"chessprolog/internal/engine/term"
)

var atomProbes atomic.Int64

// measureAtoms estimates the size of ichiban's table of atoms, which the process shares.
// It numbers them in order after the characters, so a new atom tells how many there are.
func measureAtoms() (count int, bytes int64) {
	const first, entryBytes = term.Atom(utf8.MaxRune + 1), 80
	newest := term.NewAtom("$newest atom " + strconv.FormatInt(atomProbes.Add(1), 10))
	for a := first; a < newest; a++ {
		bytes += int64(len(a.String())) + entryBytes
	}
	return int(newest - first), bytes
}
