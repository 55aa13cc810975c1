package ports

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// Snapshot is a goal as it was called, whatever becomes of its variables.
type Snapshot struct {
	// Goal has a term.Slot for each variable, and an Elided for each part that is too large.
	Goal term.Term
	// Vars has the variables that were unbound, by Slot.
	Vars []*term.Var
	// Constrained says that one of them had a constraint.
	Constrained bool
	// Partial says that something is left out: a part that is too large, or a constraint.
	Partial bool
	// Size counts the parts that were copied.
	Size int

	proc  *machine.Proc // may be nil
	names []string      // by Slot
	hash  uint64
}

// Elided stands for a part that a Snapshot has no room for.
type Elided struct {
	term.Opaque
	part *term.Struct // two are equal only if they stand for the very same part
}

// Snap copies up to room parts of each argument of goal, so that a call costs the same however long its lists are.
func Snap(goal term.Term, room int) *Snapshot {
	s := new(Snapshot)
	name, args, _ := term.Callable(goal)
	copies := make([]term.Term, len(args))
	for i, arg := range args {
		copies[i] = s.copy(arg, s.Size+room)
	}
	s.Goal = term.Apply(name, copies)
	s.hash ^= uint64(name)
	return s
}

func (s *Snapshot) copy(t term.Term, limit int) term.Term {
	const prime = 1099511628211 // that of the FNV hash
	s.Size++
	s.hash *= prime
	switch t := term.Deref(t).(type) {
	case *term.Var:
		return s.slotFor(t)
	case *term.Struct:
		if s.Size+len(t.Args) > limit {
			s.Partial = true
			return Elided{part: t}
		}
		s.hash += uint64(t.Functor())
		copied := term.Blank(t.Functor(), len(t.Args))
		for i, arg := range t.Args {
			copied.Args[i] = s.copy(arg, limit)
		}
		return copied
	case term.Atom:
		s.hash += uint64(t)
		return t
	case term.Int:
		s.hash += uint64(t)
		return t
	default:
		return t
	}
}

func (s *Snapshot) slotFor(v *term.Var) term.Slot {
	if v.Attributes() != nil {
		s.Partial, s.Constrained = true, true
	}
	if i := slices.Index(s.Vars, v); i >= 0 {
		return term.Slot(i)
	}
	s.Vars = append(s.Vars, v)
	return term.Slot(len(s.Vars) - 1)
}

// Name gives the variables the names that they have in the clause that wrote b, in a near caller, or in the query.
func (s *Snapshot) Name(b *Box, query Names) {
	s.proc = b.Proc
	s.names = make([]string, len(s.Vars))
	for i, v := range s.Vars {
		s.names[i] = nameNear(b, v)
		if s.names[i] == "" {
			s.names[i] = query[v]
		}
	}
}

// nameNear runs at every call, so it looks at only a few callers, and at only their first variables.
func nameNear(b *Box, v *term.Var) string {
	const mostCallers, mostSlots = 10, 200
	for n := 0; b != nil && n < mostCallers; b, n = b.Parent, n+1 {
		if b.Site == nil {
			continue
		}
		clause := b.Site.Clause
		for slot := range term.Slot(min(clause.Vars, mostSlots)) {
			if term.Deref(b.SiteSlots[slot]) == v && clause.Name(slot) != "" {
				return clause.Name(slot)
			}
		}
	}
	return ""
}

// Shrink lets go of the compound arguments.
func (s *Snapshot) Shrink() {
	args := s.Args()
	for i, arg := range args {
		if _, isCompound := arg.(*term.Struct); isCompound {
			args[i] = Elided{}
			s.Partial = true
		}
	}
}

// Args returns the arguments of the goal.
func (s *Snapshot) Args() []term.Term {
	_, args, _ := term.Callable(s.Goal)
	return args
}

// IsSlot reports whether a part of a snapshot, or of a stored clause, is a variable.
func IsSlot(t term.Term) bool {
	_, isSlot := t.(term.Slot)
	return isSlot
}

// SameShape reports whether two parts of snapshots, or of stored clauses, are equal.
func SameShape(a, b term.Term) bool {
	switch x := a.(type) {
	case *term.Struct:
		y, ok := b.(*term.Struct)
		return ok && x.Functor() == y.Functor() && slices.EqualFunc(x.Args, y.Args, SameShape)
	case *term.BigInt, *term.Rational:
		return term.IsNumber(b) && term.Compare(a, b) == 0
	}
	return a == b
}

// Instance returns the goal with fresh variables, and their names.
func (s *Snapshot) Instance(m *machine.Machine) (term.Term, Names) {
	names := Names{}
	fresh := make([]*term.Var, len(s.Vars))
	taken := map[string]bool{}
	for i := range fresh {
		name := "_"
		if i < len(s.names) && s.names[i] != "" {
			name = s.names[i]
			for taken[name] {
				name += "_"
			}
			taken[name] = true
		}
		fresh[i] = m.NewVar()
		names[fresh[i]] = name
	}
	return instantiate(s.Goal, fresh), names
}

func instantiate(t term.Term, vars []*term.Var) term.Term {
	switch t := t.(type) {
	case term.Slot:
		return vars[t]
	case Elided:
		return term.NewAtom("...")
	case *term.Struct:
		copied := term.Blank(t.Functor(), len(t.Args))
		for i, arg := range t.Args {
			copied.Args[i] = instantiate(arg, vars)
		}
		return copied
	}
	return t
}

// Text writes the goal.
func (s *Snapshot) Text(m *machine.Machine) string {
	goal, names := s.Instance(m)
	return WriteCall(m, s.proc, goal, names)
}

// ArgText writes argument i.
func (s *Snapshot) ArgText(m *machine.Machine, i int) string {
	goal, names := s.Instance(m)
	return WriteWithin(m, goal.(*term.Struct).Args[i], names, Argument)
}
