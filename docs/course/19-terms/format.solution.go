package terms

import (
	"strconv"
	"strings"
)

// Format returns a term as write/1 prints it, without operators or spaces: f(a,1), [a,b], [a|T].
// A bound variable is its value, and a free one is its name.
func Format(t Term) string {
	switch t := Deref(t).(type) {
	case Atom:
		return string(t)
	case Int:
		return strconv.Itoa(int(t))
	case *Var:
		return t.Name
	case *Compound:
		if _, _, isList := Uncons(t); isList {
			return formatList(t)
		}
		var args []string
		for _, arg := range t.Args {
			args = append(args, Format(arg))
		}
		return t.Name + "(" + strings.Join(args, ",") + ")"
	}
	panic("a term is nil")
}

func formatList(list Term) string {
	var items []string
	for {
		first, rest, ok := Uncons(list)
		if !ok {
			break
		}
		items, list = append(items, Format(first)), rest
	}
	if list == Nil {
		return "[" + strings.Join(items, ",") + "]"
	}
	return "[" + strings.Join(items, ",") + "|" + Format(list) + "]"
}
