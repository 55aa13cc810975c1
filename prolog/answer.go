package prolog

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

// Answer is one answer of a query. It stays valid after the query has moved on.
type Answer struct {
	// Bindings has each variable of the query whose name does not start with _, in order.
	Bindings []Binding
	// More is false if this is known to be the last answer.
	More    bool
	dialect *syntax.Dialect
}

// Binding is the value of a variable.
type Binding struct {
	Name  string
	Value Term
}

func (p *Interpreter) answer(query *syntax.Sentence) Answer {
	a := Answer{dialect: p.m.Syntax}
	var values []Term
	for _, name := range query.Names {
		if !strings.HasPrefix(name.Text, "_") {
			a.Bindings, values = append(a.Bindings, Binding{Name: name.Text}), append(values, name.Var)
		}
	}
	for i, value := range term.MustList(p.m.Copy(term.List(values...))) {
		a.Bindings[i].Value = value
	}
	return a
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
func (a Answer) String() string { return strings.Join(a.Equations(), ", ") }

// Equations returns each binding as `Name = Value`, and leaves out the variables that are still free.
func (a Answer) Equations() []string {
	const rightOfEquals = 699
	style := syntax.Quoted
	labels, cycles := a.cycles()
	style.Priority, style.Names, style.Labels = rightOfEquals, a.names(), labels
	var equations []string
	latest := map[*term.Var]string{}
	for _, b := range slices.Concat(a.Bindings, cycles) {
		if v, free := b.Value.(*term.Var); !free {
			equations = append(equations, b.Name+" = "+a.dialect.Format(b.Value, style))
		} else {
			if alias := latest[v]; alias != "" {
				equations = append(equations, alias+" = "+b.Name)
			}
			latest[v] = b.Name
		}
	}
	return equations
}

func (a Answer) values() Term {
	var values []Term
	for _, b := range a.Bindings {
		values = append(values, b.Value)
	}
	return term.List(values...)
}

// cycles names the compounds that contain themselves, as in X = f(X). One that is no variable's value gets a binding of its own.
func (a Answer) cycles() (labels map[*term.Struct]string, extra []Binding) {
	if term.Acyclic(a.values()) {
		return nil, nil
	}
	labels = map[*term.Struct]string{}
	for _, s := range term.Cycles(a.values()) {
		if at := slices.IndexFunc(a.Bindings, func(b Binding) bool { return b.Value == Term(s) }); at >= 0 {
			labels[s] = a.Bindings[at].Name
		} else {
			labels[s] = "_S" + strconv.Itoa(len(extra)+1)
			extra = append(extra, Binding{labels[s], s})
		}
	}
	return labels, extra
}

// names calls a free variable by its name in the query, or else _ if it appears once, or else _A, _B and so on.
func (a Answer) names() map[*term.Var]string {
	names := syntax.NameVariables(a.values(), nil)
	for v, name := range names {
		if name != "_" {
			names[v] = "_" + name
		}
	}
	for _, b := range a.Bindings {
		if v, free := b.Value.(*term.Var); free {
			names[v] = b.Name
		}
	}
	return names
}

// JSON returns the bindings as one object. Numbers are numbers, atoms and strings are
// strings, lists are arrays, a free variable is null, and any other compound is
// {"functor":Name,"args":[...]}. What JSON cannot hold, such as a cyclic term or inf, is its text.
func (a Answer) JSON() string {
	out := []byte{'{'}
	for i, b := range a.Bindings {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(appendString(out, b.Name), ':')
		if term.Acyclic(b.Value) {
			out = a.appendJSON(out, b.Value)
		} else {
			out = appendString(out, a.dialect.Format(b.Value, syntax.Quoted))
		}
	}
	return string(append(out, '}'))
}

func appendString(out []byte, text string) []byte {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return append(out, strings.TrimSuffix(quoted.String(), "\n")...)
}

func (a Answer) appendJSON(out []byte, t Term) []byte {
	open := 0 // objects that end when their last argument does, which is looped on to spare the Go stack
	for knownPartial := false; ; open++ {
		s, ok := term.Deref(t).(*term.Struct)
		if knownPartial = knownPartial && ok && s.Is(term.ListCell, 2); !ok || !knownPartial && term.IsList(s) {
			break
		}
		knownPartial = s.Is(term.ListCell, 2)
		out = append(appendString(append(out, `{"functor":`...), s.Functor().String()), `,"args":[`...)
		if len(s.Args) == 0 {
			return append(out, strings.Repeat("]}", open+1)...)
		}
		for _, arg := range s.Args[:len(s.Args)-1] {
			out = append(a.appendJSON(out, arg), ',')
		}
		t = s.Args[len(s.Args)-1]
	}
	return append(a.appendValue(out, term.Deref(t)), strings.Repeat("]}", open)...)
}

// appendValue writes a proper list, or a term that is not compound.
func (a Answer) appendValue(out []byte, t Term) []byte {
	if items, ok := AsList(t); ok {
		out = append(out, '[')
		for i, item := range items {
			if i > 0 {
				out = append(out, ',')
			}
			out = a.appendJSON(out, item)
		}
		return append(out, ']')
	}
	if term.IsVar(t) {
		return append(out, "null"...)
	}
	text := a.dialect.Format(t, syntax.Plain)
	if f, isFloat := t.(term.Float); term.IsInteger(t) || isFloat && !math.IsInf(float64(f), 0) && !math.IsNaN(float64(f)) {
		return append(out, text...)
	}
	return appendString(out, text)
}
