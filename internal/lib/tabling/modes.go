package tabling

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// mode joins the value that an argument has in the table with that of a new answer. It returns nil to keep the table as
// it is. An argument whose mode is nil tells answers apart.
type mode func(m *machine.Machine, old, fresh term.Term) term.Term

// modesOf reads the arguments of a head, and counts those that have a mode. If none has, modes is nil.
func modesOf(scope *machine.Scope, args []term.Term) (modes []mode, moded int) {
	modes = make([]mode, len(args))
	for i, arg := range args {
		modes[i] = modeOf(scope, term.Deref(arg))
		if modes[i] != nil {
			moded++
		}
	}
	if moded == 0 {
		return nil, 0
	}
	return modes, moded
}

func modeOf(scope *machine.Scope, t term.Term) mode {
	if term.IsVar(t) {
		return nil
	}
	name, args, _ := term.Callable(t)
	switch word := name.String(); {
	case len(args) == 1 && word == "lattice":
		join := closure(scope, args[0], 3)
		return func(m *machine.Machine, old, fresh term.Term) term.Term {
			if joined := m.NewVar(); m.Once(term.Make("call", join, old, fresh, joined)) {
				return joined
			}
			return nil
		}
	case len(args) == 1 && word == "po":
		keep := closure(scope, args[0], 2)
		return choosing(func(m *machine.Machine, old, fresh term.Term) bool {
			return !m.Once(term.Make("call", keep, old, fresh))
		})
	case len(args) > 0:
	case word == "index" || word == "+":
		return nil
	case word == "first" || word == "-":
		return choosing(func(*machine.Machine, term.Term, term.Term) bool { return false })
	case word == "last":
		return choosing(func(*machine.Machine, term.Term, term.Term) bool { return true })
	case word == "min":
		return choosing(func(_ *machine.Machine, old, fresh term.Term) bool { return term.Compare(fresh, old) < 0 })
	case word == "max":
		return choosing(func(_ *machine.Machine, old, fresh term.Term) bool { return term.Compare(fresh, old) > 0 })
	case word == "sum":
		return func(m *machine.Machine, old, fresh term.Term) term.Term {
			return m.Arith.Eval(term.Pair(term.Plus, old, fresh))
		}
	}
	panic(term.DomainError("tabled_mode", t).
		Because("a mode is _, min, max, first, last, sum, lattice(Join/3) or po(Keep/2)"))
}

func choosing(replaces func(m *machine.Machine, old, fresh term.Term) bool) mode {
	return func(m *machine.Machine, old, fresh term.Term) term.Term {
		if replaces(m, old, fresh) {
			return fresh
		}
		return old
	}
}

// closure reads a predicate that is written as Name/Arity, as Name, or as a head.
func closure(scope *machine.Scope, t term.Term, arity int) term.Term {
	scope, t = scope.StripIndicator(t)
	name, args := term.MustCallable(t)
	given := len(args)
	if name == term.Slash && given == 2 {
		name, given = machine.SplitIndicator(t)
	}
	if given != 0 && given != arity {
		panic(term.DomainError("tabled_mode", t).
			Because("lattice takes a predicate with 3 arguments, and po one with 2"))
	}
	return scope.WithModule(name)
}
