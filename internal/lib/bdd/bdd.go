// Package bdd holds Boolean functions as reduced, ordered binary decision diagrams. It knows nothing of Prolog.
//
// A node tests one variable, and leads to a node for each of its two values. Variables are numbered, and every path
// tests them in that order. No two nodes are alike, so two functions are equal just if they are the same Node.
//
// Start with If, from which all the connectives are made. inspect.go reads facts off a diagram.
package bdd

import "math"

// Node is a Boolean function, in some Table.
type Node int32

// The two constant functions.
const (
	False Node = iota
	True
)

// Variable is the number of a variable. Lower ones are tested first.
type Variable int32

// noVariable is what the constants test. It comes after all the others.
const noVariable Variable = math.MaxInt32

// decision is the function "if variable then high else low".
type decision struct {
	variable  Variable
	low, high Node
}

// Host is told of the work, so that it can enforce limits. Tick may panic, which leaves the table sound.
type Host interface{ Tick() }

// Table holds nodes. A node is always newer than those that it leads to.
type Table struct {
	host    Host
	nodes   []decision
	unique  map[decision]Node
	results map[[3]Node]Node // of If
	steps   uint
}

// NewTable returns a table that has only the constants.
func NewTable(host Host) *Table {
	return &Table{
		host:   host,
		nodes:  []decision{False: {variable: noVariable}, True: {variable: noVariable}},
		unique: map[decision]Node{},
	}
}

// Size is the number of nodes.
func (t *Table) Size() int { return len(t.nodes) }

// Truncate drops the nodes that were made since the table had that Size.
func (t *Table) Truncate(size int) {
	for _, d := range t.nodes[size:] {
		delete(t.unique, d)
	}
	t.nodes, t.results = t.nodes[:size], nil
}

func (t *Table) step() {
	t.steps++
	if t.steps%32 == 0 {
		t.host.Tick()
	}
}

func (t *Table) node(v Variable, low, high Node) Node {
	if low == high {
		return low
	}
	d := decision{v, low, high}
	n, exists := t.unique[d]
	if !exists {
		n = Node(len(t.nodes))
		t.nodes = append(t.nodes, d)
		t.unique[d] = n
	}
	return n
}

// Var returns the function that is just v.
func (t *Table) Var(v Variable) Node { return t.node(v, False, True) }

// Top returns the first variable that f tests. For a constant, that is higher than any variable.
func (t *Table) Top(f Node) Variable { return t.nodes[f].variable }

// Branches returns what f is when v is false, and when it is true. v must not come after Top(f).
func (t *Table) Branches(f Node, v Variable) (low, high Node) {
	if d := t.nodes[f]; d.variable == v {
		return d.low, d.high
	}
	return f, f
}

// If returns the function "if f then g else h".
func (t *Table) If(f, g, h Node) Node {
	switch {
	case f == True || g == h:
		return g
	case f == False:
		return h
	case g == True && h == False:
		return f
	}
	key := [3]Node{f, g, h}
	if result, known := t.results[key]; known {
		return result
	}
	t.step()
	v := min(t.Top(f), t.Top(g), t.Top(h))
	f0, f1 := t.Branches(f, v)
	g0, g1 := t.Branches(g, v)
	h0, h1 := t.Branches(h, v)
	result := t.node(v, t.If(f0, g0, h0), t.If(f1, g1, h1))
	if t.results == nil {
		t.results = map[[3]Node]Node{}
	}
	t.results[key] = result
	return result
}

// Not returns the negation of f.
func (t *Table) Not(f Node) Node { return t.If(f, False, True) }

// And returns the conjunction of f and g.
func (t *Table) And(f, g Node) Node { return t.If(f, g, False) }

// Or returns the disjunction of f and g.
func (t *Table) Or(f, g Node) Node { return t.If(f, True, g) }

// Xor returns the function that holds where f and g differ.
func (t *Table) Xor(f, g Node) Node { return t.If(f, t.Not(g), g) }

// Equal returns the function that holds where f and g agree.
func (t *Table) Equal(f, g Node) Node { return t.If(f, g, t.Not(g)) }

// Implies returns the function that holds unless f does and g does not.
func (t *Table) Implies(f, g Node) Node { return t.If(f, g, True) }

// Exists returns the function that holds where f does for some values of the chosen variables.
func (t *Table) Exists(f Node, chosen func(Variable) bool) Node {
	return Fold(t, f, False, True, func(v Variable, low, high Node) Node {
		if chosen(v) {
			return t.Or(low, high)
		}
		return t.node(v, low, high)
	})
}

// ForAll returns the function that holds where f does for all values of the chosen variables.
func (t *Table) ForAll(f Node, chosen func(Variable) bool) Node {
	return t.Not(t.Exists(t.Not(f), chosen))
}

// Fold works out a value for each node of f, once, from the values of its branches. It returns that of f.
func Fold[T any](t *Table, f Node, ifFalse, ifTrue T, combine func(v Variable, low, high T) T) T {
	values := map[Node]T{False: ifFalse, True: ifTrue}
	var visit func(Node) T
	visit = func(n Node) T {
		value, known := values[n]
		if !known {
			t.step()
			d := t.nodes[n]
			value = combine(d.variable, visit(d.low), visit(d.high))
			values[n] = value
		}
		return value
	}
	return visit(f)
}
