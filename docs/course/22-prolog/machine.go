// Package mini is a small Prolog. Machine.Solve, in solve.go, is its heart.
package mini

import (
	"fmt"
	"io"

	terms "course/19-terms"
	unify "course/20-unification"
	"course/reader"
)

// Machine is a program, and the bindings of the query that is running.
type Machine struct {
	unify.Trail
	// Clauses has those of each predicate in order, under a key such as "parent/2".
	// Each is a term Head :- Body, and a fact has the body true.
	Clauses map[string][]terms.Term
	Out     io.Writer
}

// Next is the rest of the work, to do once for each answer. Like yield, it reports whether more are wanted.
type Next func() bool

// New reads a program, which prints on out.
func New(program string, out io.Writer) (*Machine, error) {
	clauses, err := reader.Program(program)
	if err != nil {
		return nil, err
	}
	m := &Machine{Clauses: map[string][]terms.Term{}, Out: out}
	return m, Catch(func() {
		for _, clause := range clauses {
			if key, _ := Split(clause); key != ":-/2" {
				clause = terms.New(":-", clause, terms.Atom("true"))
			}
			_, parts := Split(clause)
			key, _ := Split(parts[0])
			m.Clauses[key] = append(m.Clauses[key], clause)
		}
	})
}

// Split returns the key of a goal, such as "parent/2", and its arguments.
func Split(goal terms.Term) (key string, args []terms.Term) {
	switch goal := terms.Deref(goal).(type) {
	case terms.Atom:
		return string(goal) + "/0", nil
	case *terms.Compound:
		return fmt.Sprintf("%s/%d", goal.Name, len(goal.Args)), goal.Args
	}
	panic(Error("a goal must be an atom or a compound"))
}

// Error is an error in the Prolog program. Raise one with panic, which leaves the whole search at once.
type Error string

func (e Error) Error() string { return string(e) }

// Catch runs work, and returns the Error that it raises, if any. Any other panic is a bug, and goes on.
func Catch(work func()) (err error) {
	defer func() {
		cause := recover()
		if raised, ok := cause.(Error); ok {
			err = raised
		} else if cause != nil {
			panic(cause)
		}
	}()
	work()
	return nil
}
