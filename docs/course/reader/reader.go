// Package reader turns Prolog text into the terms of lesson 19, and back. It borrows ichiban's parser and writer.
package reader

import (
	"fmt"
	"strings"

	"github.com/ichiban/prolog"
	"github.com/ichiban/prolog/engine"

	terms "course/19-terms"
)

// vm knows the standard operators.
var vm = &prolog.New(nil, nil).VM

// Program reads clauses, each with its full stop.
func Program(text string) ([]terms.Term, error) {
	var clauses []terms.Term
	for parser := engine.NewParser(vm, strings.NewReader(text)); parser.More(); {
		clause, _, err := read(parser)
		if err != nil {
			return nil, fmt.Errorf("clause %d: %w", len(clauses)+1, err)
		}
		clauses = append(clauses, clause)
	}
	return clauses, nil
}

// Query reads one term, whose full stop is optional. It also returns its named variables.
func Query(text string) (terms.Term, []*terms.Var, error) {
	text = strings.TrimSuffix(strings.TrimSpace(text), ".") + " ."
	return read(engine.NewParser(vm, strings.NewReader(text)))
}

// Term is Query for a text that is known to be right.
func Term(text string) terms.Term {
	t, _, err := Query(text)
	if err != nil {
		panic(err)
	}
	return t
}

func read(parser *engine.Parser) (terms.Term, []*terms.Var, error) {
	parser.Vars = nil
	parsed, err := parser.Term()
	if err != nil {
		return nil, nil, fmt.Errorf("syntax error: %w", err)
	}
	var named []*terms.Var
	known := map[engine.Variable]*terms.Var{}
	for _, v := range parser.Vars {
		known[v.Variable] = &terms.Var{Name: v.Name.String()}
		named = append(named, known[v.Variable])
	}
	t, err := ours(parsed, known)
	return t, named, err
}

func ours(t engine.Term, known map[engine.Variable]*terms.Var) (terms.Term, error) {
	switch t := t.(type) {
	case engine.Atom:
		return terms.Atom(t.String()), nil
	case engine.Integer:
		return terms.Int(t), nil
	case engine.Variable:
		if known[t] == nil {
			known[t] = &terms.Var{Name: "_"}
		}
		return known[t], nil
	case engine.Compound:
		c := terms.New(t.Functor().String())
		if c.Name == "." {
			c.Name = terms.Cell
		}
		for i := range t.Arity() {
			arg, err := ours(t.Arg(i), known)
			if err != nil {
				return nil, err
			}
			c.Args = append(c.Args, arg)
		}
		return c, nil
	}
	return nil, fmt.Errorf("%v is no term here, since the only numbers are integers", t)
}

// Text writes a term as writeq/1 does. It tells variables apart by number, whatever their names.
func Text(t terms.Term) string {
	var text prolog.TermString
	_ = text.Scan(vm, ichibans(t, map[*terms.Var]engine.Variable{}), nil) // it never fails
	return string(text)
}

func ichibans(t terms.Term, known map[*terms.Var]engine.Variable) engine.Term {
	switch t := terms.Deref(t).(type) {
	case terms.Atom:
		return engine.NewAtom(string(t))
	case terms.Int:
		return engine.Integer(t)
	case *terms.Var:
		if _, ok := known[t]; !ok {
			known[t] = engine.NewVariable()
		}
		return known[t]
	case *terms.Compound:
		name, args := t.Name, make([]engine.Term, len(t.Args))
		if name == terms.Cell {
			name = "."
		}
		for i, arg := range t.Args {
			args[i] = ichibans(arg, known)
		}
		return engine.NewAtom(name).Apply(args...)
	}
	panic("a term is nil")
}
