package clpfd

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// order owns the solver's variable for the sign of a difference, which zcompare/3 shows as an atom.
type order struct{ atom term.Term }

func orderAtom(sign int) term.Atom {
	switch {
	case sign < 0:
		return '<'
	case sign > 0:
		return '>'
	}
	return '='
}

func zcompare(m *machine.Machine, args []term.Term) bool {
	a, knownA := integer(args[1])
	b, knownB := integer(args[2])
	if knownA && knownB {
		return m.Unify(args[0], orderAtom(a.Cmp(b)))
	}
	s := storeOf(m)
	if term.IsVar(args[0]) {
		m.Schedule(term.Make("freeze", args[0], term.Pair(term.Colon, s.module, term.Make("zcompare", args...))))
	}
	return s.run((*store).postOrder, args)
}

func (s *store) postOrder(args []term.Term) {
	a, b := s.variable(args[1]), s.variable(args[2])
	if term.IsVar(args[0]) {
		s.Compare(a, b).Owner = order{args[0]}
		return
	}
	for i, c := range [...]comparison{below, equal, above} {
		if term.Is(args[0], orderAtom(i-1)) {
			s.compare(c, args[1], args[2])
			return
		}
	}
	s.Fail()
}
