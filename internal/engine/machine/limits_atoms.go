package machine

import (
	"fmt"
	"strconv"
	"sync/atomic"
	"unicode/utf8"

	"chessprolog/internal/engine/term"
)

// AtomsFillMemory is part of the message of a memory error for which atoms are to blame, and no recursion.
const AtomsFillMemory = "atoms fill it"

// memoryCause ends the message of a memory error.
func (m *Machine) memoryCause() string {
	if count, bytes := measureAtoms(); bytes > m.memoryLimit()/2 {
		return fmt.Sprintf(": %d %s, and an atom is never freed", count, AtomsFillMemory)
	}
	return m.blame()
}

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
