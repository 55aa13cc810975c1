package term

import (
	"fmt"
	"io"
	"slices"

	"github.com/ichiban/prolog/engine"
)

// Var is a variable that holds its own binding.
//
// ichiban's Env is a persistent tree that never frees a binding, so it serves
// only while its VM runs one clause. Between clauses, bindings live here.
type Var struct {
	ref Term
	age int64 // negated while ref holds attributes instead of a binding
}

// Age numbers variables from 1 in order of creation. It names them, and orders them.
func (v *Var) Age() int64 { return max(v.age, -v.age) }

// WriteTerm implements engine.Term.
func (v *Var) WriteTerm(w io.Writer, _ *engine.WriteOptions, _ *engine.Env) error {
	_, err := fmt.Fprintf(w, "_%d", v.Age())
	return err
}

// Compare implements engine.Term.
func (v *Var) Compare(t Term, env *engine.Env) int { return Compare(v, env.Resolve(t)) }

// Deref follows bindings until it reaches a value or an unbound variable.
func Deref(t Term) Term {
	for {
		v, ok := t.(*Var)
		if !ok || v.ref == nil || v.age < 0 {
			return t
		}
		t = v.ref
	}
}

// Store makes variables, binds them and undoes bindings. The zero value is ready.
type Store struct {
	clock int64
	// Horizon is the age of the youngest variable that backtracking can return to.
	// Bindings of younger ones need no record.
	Horizon int64
	trail   []*Var
	queue   *queued

	occursCheck OccursCheck
	// checkedAges is the greatest age while the occurs check is on, and otherwise 0.
	checkedAges int64

	// OnAttributed, if set, hears of each variable that gets its first attribute.
	OnAttributed func(*Var)
}

// NewVar returns a fresh variable.
func (s *Store) NewVar() *Var {
	return s.InitVar(new(Var))
}

// InitVar makes a fresh variable of v, which must be unused.
func (s *Store) InitVar(v *Var) *Var {
	s.clock++
	v.age = s.clock
	return v
}

// Bind gives the unbound variable v the value t.
func (s *Store) Bind(v *Var, t Term) {
	// One comparison finds all three kinds of variable that need more than an assignment:
	// those as old as the Horizon, those with attributes, and any while the occurs check is on.
	if v.age <= s.Horizon|s.checkedAges {
		s.bindCarefully(v, t)
	} else {
		v.ref = t
	}
}

func (s *Store) bindCarefully(v *Var, t Term) {
	if s.occursCheck != AllowCycles && !s.mayBind(v, t) {
		return
	}
	if v.age < 0 {
		s.bindAttributed(v, t)
		return
	}
	v.ref = t
	s.trail = append(s.trail, v)
}

// Mark is a state of the Store that Undo can return to.
type Mark struct {
	trail int
	Clock int64 // the Horizon that keeps the mark valid
}

// Mark records the present state, and raises Horizon so that all later bindings can be undone.
func (s *Store) Mark() Mark {
	s.Horizon = s.clock
	return Mark{len(s.trail), s.clock}
}

// Undo reverts every binding made since m.
func (s *Store) Undo(m Mark) {
	for i := len(s.trail) - 1; i >= m.trail; i-- {
		v := s.trail[i]
		if v.age == 0 {
			v.ref.(undoer).undo()
		}
		v.ref = nil
	}
	s.trail = s.trail[:m.trail]
	for s.queue != nil && s.queue.time > m.Clock {
		s.queue = s.queue.earlier
	}
}

// Try reports whether f succeeds, and undoes its bindings either way.
func (s *Store) Try(f func() bool) bool {
	horizon := s.Horizon
	mark := s.Mark()
	defer func() {
		s.Undo(mark)
		s.Horizon = horizon
	}()
	return f()
}

// undoer is a record on the trail that is no plain binding. The trail holds only variables,
// so it is there as the value of a variable of age 0.
type undoer interface{ undo() }

type undoAction struct {
	Opaque
	entry Var
	run   func()
}

func (a *undoAction) undo() { a.run() }

// OnUndo arranges for f to run when execution backtracks past this point.
func (s *Store) OnUndo(f func()) {
	action := &undoAction{run: f}
	action.entry.ref = action
	s.trail = append(s.trail, &action.entry)
}

// TrailSize is the number of bindings on record.
func (s *Store) TrailSize() int { return len(s.trail) }

// TidyTrail drops the records that cuts have made useless, which keeps deterministic
// loops in constant memory. mark(0) to mark(n-1) are the newest marks still in
// use, oldest first; TidyTrail updates them, and leaves alone what precedes the first.
func (s *Store) TidyTrail(n int, mark func(i int) *Mark) {
	kept := s.trail[:mark(0).trail]
	from := len(kept)
	for i := range n {
		to := len(s.trail)
		if i+1 < n {
			to = mark(i + 1).trail
		}
		m := mark(i)
		m.trail = len(kept)
		for _, v := range s.trail[from:to] {
			age := v.age
			if saved, ok := v.ref.(*savedVar); ok {
				age = saved.of.Age()
			}
			if age <= m.Clock {
				kept = append(kept, v)
			}
		}
		from = to
	}
	s.trail = kept
	if mostlyEmpty := cap(kept) > 4*len(kept)+1<<12; mostlyEmpty {
		s.trail = slices.Clone(kept)
	}
	s.ClearSpareTrail()
}

// ClearSpareTrail lets the collector have the variables whose records have been dropped.
func (s *Store) ClearSpareTrail() { clear(s.trail[len(s.trail):cap(s.trail)]) }
