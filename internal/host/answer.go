package host

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/inout"
	"chessprolog/internal/message"
)

// Answer is one answer of a query. It stays valid after the query has moved on.
type Answer struct {
	// Bindings has each variable of the query whose name does not start with _, in order.
	Bindings []Binding
	// Constraints has the goals that still wait on variables, such as dif(X, a) or X in 1..3.
	// The answer holds if they do.
	Constraints []Term
	// More is false if this is known to be the last answer.
	More    bool
	dialect *syntax.Dialect
	hidden  []Binding // the free variables whose names start with _, if there are constraints
}

// Binding is the value of a variable.
type Binding struct {
	Name  string
	Value Term
}

func (p *Interpreter) answer(query *syntax.Sentence) Answer {
	a := Answer{dialect: p.m.Syntax}
	var hidden []Term
	for _, name := range query.Names {
		if !strings.HasPrefix(name.Text, "_") {
			a.Bindings = append(a.Bindings, Binding{name.Text, name.Var})
		} else if p.constrained {
			hidden = append(hidden, name.Var)
			if term.IsVar(name.Var) {
				a.hidden = append(a.hidden, Binding{name.Text, name.Var})
			}
		}
	}
	values := valuesOf(slices.Concat(a.Bindings, a.hidden))
	var copied Term
	if p.constrained {
		for _, v := range term.AttributedVariables(term.List(hidden...)) {
			values = append(values, v)
		}
		copied, a.Constraints = p.m.CopyWithGoals(term.List(values...))
	} else {
		copied = p.m.CopyPlain(term.List(values...))
	}
	values = term.MustList(copied)
	for i := range a.Bindings {
		a.Bindings[i].Value = values[i]
	}
	for i := range a.hidden {
		a.hidden[i].Value = values[len(a.Bindings)+i]
	}
	for i, goal := range a.Constraints {
		a.Constraints[i] = p.asTyped(goal)
	}
	if len(a.Constraints) == 0 {
		a.hidden = nil
	}
	return a
}

func valuesOf(bindings []Binding) (values []Term) {
	for _, b := range bindings {
		values = append(values, b.Value)
	}
	return values
}

// asTyped returns a constraint without the module prefixes that a query does not need.
// It changes goal, which is a copy.
func (p *Interpreter) asTyped(goal Term) Term {
	goal = p.unqualified(goal)
	s, ok := goal.(*term.Struct)
	if ok && len(s.Args) == 2 && slices.Contains([]string{"freeze", "when"}, s.Functor().String()) {
		s.Args[1] = p.unqualified(s.Args[1])
	}
	return goal
}

func (p *Interpreter) unqualified(goal Term) Term {
	scope, plain := p.m.User.Strip(goal)
	if scope == p.m.User || !scope.IsModule() {
		return plain
	}
	if name, args, ok := term.Callable(plain); ok {
		own := p.m.User.Lookup(name, len(args))
		if own.Imported() && own.Target() == scope.Lookup(name, len(args)).Target() {
			return plain
		}
	}
	return goal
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

// Equations returns each binding as `Name = Value`, less the variables that are still free, and then each constraint.
func (a Answer) Equations() []string { return a.equations(syntax.Quoted) }

// Equations is [Answer.Equations] under ctx, the limits of p and its flag answer_write_options.
// A small term with shared parts can have an endless text, so use this for the
// answers of a program that is not your own.
func (p *Interpreter) Equations(ctx context.Context, a Answer) (equations []string, err error) {
	err = p.printing(ctx, func() {
		style := inout.AnswerStyle(p.m)
		style.Poll = p.m.Poll
		equations = a.equations(style)
	})
	return equations, err
}

// printing runs work that lays out an answer. It holds nothing but the text, so that is what memory runs out for.
func (p *Interpreter) printing(ctx context.Context, work func()) error {
	err := p.finish(p.m.Protect(ctx, work), message.Origin{})
	if thrown, ok := err.(*Error); ok {
		return p.newError(thrown.Term, message.Message{
			Text: "the answer is too large to print: " + thrown.Message,
			Hint: "a variable whose name starts with _ is not printed",
		})
	}
	return err
}

func (a Answer) equations(style syntax.Style) []string {
	const rightOfEquals = 699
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
	return append(equations, a.constraints(style)...)
}

func (a Answer) constraints(style syntax.Style) (goals []string) {
	style.Priority = syntax.ArgumentPriority
	for _, goal := range a.Constraints {
		goals = append(goals, a.dialect.Format(goal, style))
	}
	return goals
}

// values returns all the terms that the answer shows.
func (a Answer) values() Term { return term.List(append(valuesOf(a.Bindings), a.Constraints...)...) }

// cycles names the compounds that contain themselves, as in X = f(X).
// One that is no variable's value gets a binding of its own.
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
	taken := map[*term.Var]string{}
	for _, b := range a.hidden { // _A keeps the letter A from the others
		taken[b.Value.(*term.Var)] = b.Name[1:]
	}
	for _, b := range a.Bindings {
		if v, free := b.Value.(*term.Var); free && len(a.Constraints) > 0 && taken[v] == "" {
			taken[v] = "?" // it needs no letter
		}
	}
	names := syntax.NameVariables(a.values(), taken)
	for v, name := range names {
		if name != "_" {
			names[v] = "_" + name
		}
	}
	for _, b := range slices.Concat(a.hidden, a.Bindings) {
		if v, free := b.Value.(*term.Var); free {
			names[v] = b.Name
		}
	}
	return names
}
