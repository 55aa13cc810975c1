package tabling

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// An incremental table depends on the calls of dynamic predicates that filled it, and on the incremental tables that
// it used. Adding or erasing a clause drops the tables that depend on a call which the clause may match.

// source is something that tables depend on: a call of a dynamic predicate, or a table.
type source struct {
	dependants []*source
	table      *table // nil for a call, and once the table is forgotten
	changed    bool
}

// calls are those of one dynamic predicate. They are grouped by which arguments are keys,
// and then by the packed values of those, so that a change finds its calls with no search.
type calls map[argumentSet]map[string]*source

// argumentSet has bit i set for argument i. Arguments past the 64th are in no set.
type argumentSet uint64

// keyArguments returns those of args that are ground, and small enough to need no chunk.
func keyArguments(args []term.Term) (keys argumentSet) {
	for i, arg := range args {
		if isKey(arg) {
			keys |= 1 << i
		}
	}
	return keys
}

func isKey(t term.Term) bool {
	const mostParts = 8
	parts := 0
	return term.Walk(t, func(part term.Term) bool {
		switch part.(type) {
		case *term.Var, term.Slot:
			return false
		}
		parts++
		return parts <= mostParts
	})
}

// keyText spells the arguments in keys. It is good until the packer is next used.
func (s *state) keyText(keys argumentSet, args []term.Term) []byte {
	p := &s.packer
	p.pack(nil)
	for i, arg := range args {
		if keys&(1<<i) == 0 {
			continue
		}
		term.Walk(arg, func(part term.Term) bool {
			if compound, ok := part.(*term.Struct); ok {
				p.word(compoundTag, uint64(compound.Functor()))
			} else {
				p.leaf(part)
			}
			return true
		})
	}
	return p.text
}

// Read implements machine.DatabaseWatcher.
func (s *state) Read(p *machine.Proc, args []term.Term) {
	if s.current == nil || s.current.source == nil {
		return
	}
	if s.calls[p] == nil {
		s.calls[p] = calls{}
	}
	keys := keyArguments(args)
	group := s.calls[p][keys]
	if group == nil {
		group = map[string]*source{}
		s.calls[p][keys] = group
	}
	text := s.keyText(keys, args)
	call := group[string(text)]
	if call == nil {
		call = new(source)
		group[string(text)] = call
	}
	s.dependOn(call)
}

// dependOn notes that the table in hand has used from, which may be nil.
func (s *state) dependOn(from *source) {
	if from == nil || s.current == nil || s.current.source == nil {
		return
	}
	dependant, count := s.current.source, len(from.dependants)
	if count > 0 && from.dependants[count-1] == dependant {
		return
	}
	if count > 8 && count == cap(from.dependants) {
		from.tidy()
	}
	from.dependants = append(from.dependants, dependant)
}

// tidy removes the dependants that are gone or repeated, and leaves room for as many again as remain.
func (from *source) tidy() {
	seen := map[*source]bool{}
	kept := slices.DeleteFunc(from.dependants, func(dependant *source) bool {
		useless := dependant.changed || seen[dependant]
		seen[dependant] = true
		return useless
	})
	from.dependants = slices.Grow(kept, len(kept))
}

// Changed implements machine.DatabaseWatcher. A change that a table's own clauses make takes effect when no table is
// being filled, so that one evaluation never works a call out twice.
func (s *state) Changed(c *machine.Clause) {
	switch {
	case len(s.open) > 0:
		s.changes = append(s.changes, c)
	case c.Proc.Dynamic:
		s.invalidateCalls(c)
	case c.Proc.Scope.Origin == machine.UserCode: // a file is loading, and calls of static predicates are not on record
		s.forgetIncremental()
	}
}

func (s *state) applyChanges() {
	for _, c := range s.changes {
		s.Changed(c)
	}
	s.changes = nil
}

func (s *state) invalidateCalls(c *machine.Clause) {
	for keys, group := range s.calls[c.Proc] {
		if keys&^keyArguments(c.Args()) != 0 { // the head may match any of them
			for _, call := range group {
				invalidate(call)
			}
			delete(s.calls[c.Proc], keys)
			continue
		}
		text := s.keyText(keys, c.Args())
		if call := group[string(text)]; call != nil {
			invalidate(call)
			delete(group, string(text))
		}
	}
}

// invalidate drops every table that depends on a source, however indirectly.
func invalidate(first *source) {
	for pending := []*source{first}; len(pending) > 0; {
		last := len(pending) - 1
		next := pending[last]
		pending = append(pending[:last], next.dependants...)
		next.dependants, next.changed = nil, true
		if next.table != nil {
			next.table.forget()
		}
	}
}

func (s *state) forgetIncremental() {
	if !s.hasIncremental {
		return
	}
	for _, p := range s.predicates {
		if p.incremental {
			p.forget()
		}
	}
	clear(s.calls)
	s.hasIncremental = false
}
