package compile

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// subsumeRegister is matchRegister for the head of a => rule, which must bind nothing in the call.
func subsumeRegister(arg uint8, n node) op {
	return func(_ *machine.Machine, r *registers) bool { return n.subsumes(r, r[arg]) }
}

// subsumes reports whether t is an instance of n, and gives the new variables of n their values.
func (n *node) subsumes(r *registers, t term.Term) bool {
	switch n.kind {
	case firstUse:
		r[n.register] = t
		return true
	case inRegister:
		return term.Compare(r[n.register], t) == 0
	case compound:
		args, ok := term.Match(t, n.name, len(n.args))
		for i := 0; ok && i < len(args); i++ {
			ok = n.args[i].subsumes(r, args[i])
		}
		return ok
	case word:
		return term.Deref(t) == n.value
	}
	return term.Compare(n.value, t) == 0
}
