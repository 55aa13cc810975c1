package prolog

import "chessprolog/internal/host"

// Answer is one answer of a query. It stays valid after the query has moved on.
type Answer struct {
	// Bindings has each variable of the query whose name does not start with _, in order.
	Bindings []Binding
	// Constraints has the goals that still wait on variables, such as dif(X, a) or X in 1..3. The answer holds if they do.
	Constraints []Term
	// More is false if this is known to be the last answer.
	More bool

	source host.Answer // it knows the operators to write with
}

// Binding is the value of a variable.
type Binding struct {
	// Name is the variable's name in the query.
	Name string
	// Value is a variable if the answer leaves it free.
	Value Term
}

func publicAnswer(source host.Answer) Answer {
	a := Answer{Constraints: source.Constraints, More: source.More, source: source}
	for _, b := range source.Bindings {
		a.Bindings = append(a.Bindings, Binding(b))
	}
	return a
}

// private returns a as the host writes it, with any change that the caller has made to its fields.
func (a Answer) private() host.Answer {
	source := a.source
	source.Bindings, source.Constraints = nil, a.Constraints
	for _, b := range a.Bindings {
		source.Bindings = append(source.Bindings, host.Binding(b))
	}
	return source
}

// Get returns the value of a variable, or nil if the query has none of that name.
func (a Answer) Get(name string) Term {
	for _, b := range a.Bindings {
		if b.Name == name {
			return b.Value
		}
	}
	return nil
}

// String returns the bindings on one line, as in `X = 1, Y = [a,'B']`.
func (a Answer) String() string { return a.private().String() }

// Equations returns each binding as `Name = Value`, less the variables that are still free, and then each constraint.
func (a Answer) Equations() []string { return a.private().Equations() }

// JSON returns the bindings as one object. Numbers are numbers, atoms and strings are
// strings, lists are arrays, a free variable is null, and any other compound is
// {"functor":Name,"args":[...]}. What JSON cannot hold, such as a cyclic term or inf, is its text.
// Constraints, if there are any, are a list of texts under the key "constraints", which is no variable's name.
func (a Answer) JSON() string { return a.private().JSON() }
