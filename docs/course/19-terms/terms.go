// Package terms is Prolog's data as Go types. Every later lesson is built on it.
package terms

// Term is an Atom, an Int, a *Var or a *Compound. The private method keeps any other type out.
type Term interface{ isTerm() }

type (
	// Atom is a name, such as wk.
	Atom string
	// Int is an integer.
	Int int
	// Var is a variable. Two are the same if the pointers are: the name is only for printing.
	Var struct {
		Name  string
		Value Term // nil while it is free
	}
	// Compound is a name with arguments, such as square(2, 3).
	Compound struct {
		Name string
		Args []Term
	}
)

func (Atom) isTerm()      {}
func (Int) isTerm()       {}
func (*Var) isTerm()      {}
func (*Compound) isTerm() {}

// A list is Nil, or a Cell whose arguments are the first item and the rest.
const (
	Nil  = Atom("[]")
	Cell = "[|]"
)

// New returns the compound name(args...).
func New(name string, args ...Term) *Compound { return &Compound{name, args} }

// Deref follows bound variables, until it comes to a value or to a free variable.
func Deref(t Term) Term {
	for {
		v, isVar := t.(*Var)
		if !isVar || v.Value == nil {
			return t
		}
		t = v.Value
	}
}

// Uncons is the pattern [First|Rest].
func Uncons(t Term) (first, rest Term, ok bool) {
	c, ok := Deref(t).(*Compound)
	if !ok || c.Name != Cell || len(c.Args) != 2 {
		return nil, nil, false
	}
	return Deref(c.Args[0]), Deref(c.Args[1]), true
}

// Piece is what [Id, Row, Column] is in Prolog. Row 1 is on top.
type Piece struct {
	ID          string
	Row, Column int
}
