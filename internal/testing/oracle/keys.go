package oracle

import (
	"math"
	"strconv"
	"strings"

	"chessprolog/internal/engine/term"
)

// isHuge reports whether t is far larger than any small query needs.
func isHuge(t term.Term) bool {
	const mostNodes, mostBits = 500, 4096
	nodes := 0
	return !term.Walk(t, func(part term.Term) bool {
		nodes++
		n, isBig := part.(*term.BigInt)
		return nodes < mostNodes && (!isBig || n.Value.BitLen() < mostBits)
	})
}

// tooLarge is the key of any term that is huge or cyclic.
const tooLarge = "..."

// keyOf returns a text that is the same for the same term or template.
// Numbers count as the same if only rounding parts them, as with 2, 2.0 and 2.0000000000000004.
func keyOf(t term.Term) string {
	var key strings.Builder
	room := 2000
	isWhole := term.Walk(t, func(part term.Term) bool {
		key.WriteString(keyOfNode(part))
		key.WriteByte(0)
		room--
		return room > 0
	})
	if !isWhole || !term.Acyclic(t) {
		return tooLarge
	}
	return key.String()
}

func keyOfNode(node term.Term) string {
	const digits, tiny = 10, 1e-10
	switch node := node.(type) {
	case *term.Struct:
		return strconv.Itoa(len(node.Args)) + "/" + node.Functor().String()
	case term.Atom:
		return "'" + node.String()
	case term.Int:
		return strconv.FormatInt(int64(node), 10)
	case term.Float:
		if math.Abs(float64(node)) < tiny {
			return "0"
		}
		return strconv.FormatFloat(float64(node), 'g', digits, 64)
	case *term.Rational:
		nearest, _ := node.Value.Float64()
		return keyOfNode(term.Float(nearest))
	case term.Slot:
		return "_" + strconv.Itoa(int(node))
	case *term.Var:
		return "_"
	}
	return term.Quote(node)
}
