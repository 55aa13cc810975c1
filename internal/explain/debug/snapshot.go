package debug

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// snapshot is a goal as it was called, whatever becomes of its variables.
type snapshot struct {
	goal  term.Term   // with a Slot for each variable
	vars  []*term.Var // by Slot
	names []string    // likewise
	hash  uint64
	// partial says that it leaves something out: a part that is too large, or a constraint on a variable.
	partial, constrained bool
	proc                 *machine.Proc // may be nil
	size                 int
}

// elided stands for a part that a snapshot has no room for.
type elided struct {
	term.Opaque
	part *term.Struct
}

// snap copies up to room parts of each argument of goal, so that a call costs the same however long its lists are.
func snap(goal term.Term, room int) *snapshot {
	s := new(snapshot)
	name, args, _ := term.Callable(goal)
	copies := make([]term.Term, len(args))
	for i, arg := range args {
		copies[i] = s.copy(arg, s.size+room)
	}
	s.goal, s.hash = term.Apply(name, copies), s.hash^uint64(name)
	return s
}

func (s *snapshot) copy(t term.Term, limit int) term.Term {
	const prime = 1099511628211
	s.size++
	s.hash *= prime
	switch t := term.Deref(t).(type) {
	case *term.Var:
		i := slices.Index(s.vars, t)
		if i < 0 {
			i, s.vars = len(s.vars), append(s.vars, t)
		}
		if t.Attributes() != nil {
			s.partial, s.constrained = true, true
		}
		return term.Slot(i)
	case *term.Struct:
		if s.size+len(t.Args) > limit {
			s.partial = true
			return elided{part: t}
		}
		s.hash += uint64(t.Functor())
		twin := term.Blank(t.Functor(), len(t.Args))
		for i, arg := range t.Args {
			twin.Args[i] = s.copy(arg, limit)
		}
		return twin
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

// name gives the variables the names that they have in the clause that wrote b, or else in a near caller.
func (s *snapshot) name(b *box, query names) *snapshot {
	const nearest, mostSlots = 10, 200
	s.proc, s.names = b.proc, make([]string, len(s.vars))
	for i, v := range s.vars {
		for caller, n := b, 0; caller != nil && n < nearest && s.names[i] == ""; caller, n = caller.parent, n+1 {
			for slot := 0; caller.site != nil && slot < min(caller.site.Clause.Vars, mostSlots) && s.names[i] == ""; slot++ {
				if term.Deref(caller.siteSlots[slot]) == v {
					s.names[i] = caller.site.Clause.Name(term.Slot(slot))
				}
			}
		}
		if s.names[i] == "" {
			s.names[i] = query[v]
		}
	}
	return s
}

// shrink lets go of the compound arguments.
func (s *snapshot) shrink() {
	for i, arg := range s.args() {
		if _, compound := arg.(*term.Struct); compound {
			s.args()[i], s.partial = elided{}, true
		}
	}
}

func (s *snapshot) args() []term.Term {
	_, args, _ := term.Callable(s.goal)
	return args
}

// sameShape reports whether two parts of snapshots, or of clauses, are equal.
func sameShape(a, b term.Term) bool {
	switch x := a.(type) {
	case *term.Struct:
		y, ok := b.(*term.Struct)
		return ok && x.Functor() == y.Functor() && slices.EqualFunc(x.Args, y.Args, sameShape)
	case *term.BigInt:
		y, ok := b.(*term.BigInt)
		return ok && x.Value.Cmp(y.Value) == 0
	}
	return a == b
}

// revive returns the goal with fresh variables, and their names.
func (s *snapshot) revive(m *machine.Machine) (term.Term, names) {
	known, fresh, taken := names{}, make([]*term.Var, len(s.vars)), map[string]bool{}
	for i := range fresh {
		name := "_"
		if i < len(s.names) && s.names[i] != "" {
			for name = s.names[i]; taken[name] && name != "_"; name += "_" {
			}
		}
		fresh[i] = m.NewVar()
		known[fresh[i]], taken[name] = name, true
	}
	var build func(t term.Term) term.Term
	build = func(t term.Term) term.Term {
		switch t := t.(type) {
		case term.Slot:
			return fresh[t]
		case elided:
			return term.NewAtom("...")
		case *term.Struct:
			twin := term.Blank(t.Functor(), len(t.Args))
			for i, arg := range t.Args {
				twin.Args[i] = build(arg)
			}
			return twin
		}
		return t
	}
	return build(s.goal), known
}

func (s *snapshot) text(m *machine.Machine) string {
	goal, known := s.revive(m)
	return writeCall(m, s.proc, goal, known)
}

// argText writes argument i.
func (s *snapshot) argText(m *machine.Machine, i int) string {
	goal, known := s.revive(m)
	return writeWithin(m, goal.(*term.Struct).Args[i], known, argument)
}

// ancestry finds the caller of a call that was the very same call, apart from the names of variables.
type ancestry struct {
	path   []*box // the callers of the latest call, and that call, outermost first
	byHash map[uint64][]*box
}

// enter notes the call b, and returns the nearest caller that it repeats, or nil.
func (a *ancestry) enter(b *box) (repeated *box) {
	var missing []*box // backtracking may have gone back into calls that had left the path
	kept := b.parent
	for ; kept != nil && (kept.depth > len(a.path) || a.path[kept.depth-1] != kept); kept = kept.parent {
		missing = append(missing, kept)
	}
	for len(a.path) > 0 && a.path[len(a.path)-1] != kept {
		a.pop()
	}
	for _, caller := range slices.Backward(missing) {
		a.push(caller)
	}
	if b.recurs() {
		const mostCompared = 4 // calls that differ only in what is elided all have one hash
		alike := a.byHash[b.called.hash]
		for _, caller := range slices.Backward(alike[max(0, len(alike)-mostCompared):]) {
			if repeated == nil && caller.proc == b.proc && sameShape(caller.called.goal, b.called.goal) {
				repeated = caller
			}
		}
	}
	a.push(b)
	return repeated
}

func (a *ancestry) push(b *box) {
	if a.path = append(a.path, b); b.recurs() {
		if a.byHash == nil {
			a.byHash = map[uint64][]*box{}
		}
		a.byHash[b.called.hash] = append(a.byHash[b.called.hash], b)
	}
}

func (a *ancestry) pop() {
	b := a.path[len(a.path)-1]
	if a.path = a.path[:len(a.path)-1]; !b.recurs() {
		return
	}
	if alike := a.byHash[b.called.hash]; len(alike) > 1 {
		a.byHash[b.called.hash] = alike[:len(alike)-1]
	} else {
		delete(a.byHash, b.called.hash)
	}
}

// recurs reports whether it would be a loop for b to call itself.
func (b *box) recurs() bool { return b.called != nil && b.proc.Visible() && !b.proc.Tabled }
