package fd

import "slices"

// same ties a variable to the one that it was merged into.
type same struct{ kept, merged *Var }

func (p *same) Vars() []*Var { return []*Var{p.kept, p.merged} }

func (p *same) propagate(s *Solver) bool { return s.equate(p.kept, p.merged) }

// restater is a propagator that knows more once two of its variables are one.
type restater interface {
	// restate is called as propagate is, with the variables that have been merged found by Root.
	restate(s *Solver)
}

// Root returns the variable that v has been merged into, or else v.
func (v *Var) Root() *Var {
	for v.alias != nil {
		v = v.alias
	}
	return v
}

// Merge makes two roots into one variable, which is kept.
func (s *Solver) Merge(kept, merged *Var) {
	if kept == merged || !s.equate(kept, merged) || kept.Fixed() {
		return
	}
	affected := merged.Constraints()
	s.saveLinks(merged)
	merged.alias = kept
	s.post(&same{kept, merged}, onChange, kept, merged)
	for _, c := range affected {
		if rule, ok := c.Rule.(restater); ok && occurrences(kept, c.Rule.Vars()) > 1 {
			s.running = c
			rule.restate(s)
			s.running = nil
		}
	}
}

func occurrences(root *Var, vars []*Var) (count int) {
	for _, v := range vars {
		if v.Root() == root {
			count++
		}
	}
	return count
}

// Constraints lists those on v, and on what was merged into it, that are not yet sure to hold. The newest is first.
func (v *Var) Constraints() []*Constraint {
	found := make([]*Constraint, 0, len(v.watchers)+len(v.rivals))
	add := func(c *Constraint) {
		if c.retired == 0 {
			found = append(found, c)
		}
	}
	for class := []*Var{v}; len(class) > 0; class = class[1:] {
		for _, w := range class[0].watchers {
			if tie, ok := w.Rule.(*same); !ok {
				add(w.Constraint)
			} else if tie.kept == class[0] {
				class = append(class, tie.merged)
			}
		}
		for _, r := range class[0].rivals {
			if r.other == nil || !r.other.Fixed() {
				add(r.by)
			}
		}
	}
	slices.Reverse(found) // which all but sorts them
	slices.SortFunc(found, func(a, b *Constraint) int { return b.id - a.id })
	return slices.Compact(found)
}

// Degree is the number of constraints that wait on v.
func (v *Var) Degree() (count int) {
	for _, c := range v.Constraints() {
		if l, ok := c.Rule.(*Linear); !ok || !l.Entailed() {
			count++
		}
	}
	return count
}
