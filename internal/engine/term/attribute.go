package term

import "slices"

// An attributed variable is an unbound *Var whose age is negated, and whose ref holds its attributes. So a plain
// variable pays nothing for the feature: Bind's one comparison, of the age with the Horizon, catches both the variables
// that need the trail and those that have goals to wake.

// Attribute is one entry of a variable's list of attributes. A list is never changed, only replaced.
type Attribute struct {
	Opaque
	Module Atom
	Value  Term
	Next   *Attribute
	since  int64 // when the variable got its first attribute, by the Store's clock
}

// Portable is an attribute's value that is a Go object. A copy of its variable gets a copy of the plain term instead.
type Portable interface {
	Portable(owner *Var) Term
}

// Attributes returns the attributes of the unbound variable v, oldest first, or nil.
func (v *Var) Attributes() *Attribute {
	if v.age >= 0 {
		return nil
	}
	return v.ref.(*Attribute)
}

// Attr returns the value of one attribute of the unbound variable v, or nil.
func (v *Var) Attr(module Atom) Term {
	for a := v.Attributes(); a != nil; a = a.Next {
		if a.Module == module {
			return a.Value
		}
	}
	return nil
}

// PutAttr sets an attribute of the unbound variable v until backtracking. A nil value removes it.
func (s *Store) PutAttr(v *Var, module Atom, value Term) {
	all := v.Attributes()
	if all == nil {
		s.clock++
		s.SetAttributes(v, all.with(module, value, s.clock))
	} else {
		s.SetAttributes(v, all.with(module, value, all.since))
	}
}

// with returns a list like a in which module has that value, or none if value is nil.
func (a *Attribute) with(module Atom, value Term, since int64) *Attribute {
	switch {
	case a != nil && a.Module != module:
		return &Attribute{Module: a.Module, Value: a.Value, Next: a.Next.with(module, value, since), since: since}
	case a != nil:
		a = a.Next
	}
	if value == nil {
		return a
	}
	return &Attribute{Module: module, Value: value, Next: a, since: since}
}

// SetAttributes replaces all the attributes of the unbound variable v until backtracking.
func (s *Store) SetAttributes(v *Var, all *Attribute) {
	if s.OnAttributed != nil && v.age > 0 && all != nil {
		s.OnAttributed(v)
	}
	s.save(v)
	if all == nil {
		v.ref, v.age = nil, v.Age()
	} else {
		v.ref, v.age = all, -v.Age()
	}
}

// savedVar is the trail's record of a variable that has, or is about to have, attributes.
type savedVar struct {
	Opaque
	entry  Var
	of     *Var
	before Var
}

func (saved *savedVar) undo() { *saved.of = saved.before }

func (s *Store) save(v *Var) {
	if v.Age() <= s.Horizon {
		saved := &savedVar{of: v, before: *v}
		saved.entry.ref = saved
		s.trail = append(s.trail, &saved.entry)
	}
}

// BindQuietly is Bind that wakes nothing. It is for a solver that has itself dealt with all the attributes of v.
func (s *Store) BindQuietly(v *Var, t Term) {
	s.save(v)
	v.ref, v.age = t, v.Age()
}

func (s *Store) bindAttributed(v *Var, t Term) {
	t = Deref(t)
	if other, ok := t.(*Var); ok {
		if other.Attributes() == nil {
			s.Bind(other, v)
			return
		}
		if other.Attributes().since > v.Attributes().since {
			v, t = other, v // as in SWI-Prolog, where this decides whose goals wake first
		}
	}
	for a := v.Attributes(); a != nil; a = a.Next {
		s.Queue(Wakeup{Module: a.Module, Value: a.Value, Other: t})
	}
	s.BindQuietly(v, t)
}

// AttributedVariables lists those of t, and then those in their attributes, and so on.
func AttributedVariables(t Term) []*Var {
	vars, _ := attributeClosure(t)
	return vars
}

// attributeClosure also gives the attributes of each variable as a plain list,
// in which modules and values alternate.
func attributeClosure(t Term) (vars []*Var, attributes []Term) {
	seen := map[*Var]bool{}
	for {
		for _, v := range Variables(t) {
			if v.age < 0 && !seen[v] {
				seen[v] = true
				vars = append(vars, v)
			}
		}
		done := len(attributes)
		if done == len(vars) {
			return vars, attributes
		}
		for _, v := range vars[done:] {
			attributes = append(attributes, plainAttributes(v))
		}
		t = List(attributes[done:]...)
	}
}

func plainAttributes(v *Var) Term {
	var items []Term
	for a := v.Attributes(); a != nil; a = a.Next {
		value := a.Value
		if object, ok := value.(Portable); ok {
			value = object.Portable(v)
		}
		items = append(items, a.Module, value)
	}
	return List(items...)
}

func (s *Store) copyWithAttributes(t Term) Term {
	vars, attributes := attributeClosure(t)
	for i, v := range vars {
		attributes[i] = Cons(v, attributes[i])
	}
	copies := MustList(s.CopyPlain(Cons(t, List(attributes...))))
	for _, entry := range copies[1:] {
		items := MustList(entry)
		for pair := range slices.Chunk(items[1:], 2) {
			s.PutAttr(items[0].(*Var), pair[0].(Atom), pair[1])
		}
	}
	return copies[0]
}
