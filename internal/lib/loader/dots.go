package loader

// The dots that look into dicts, as functions. See functions.go.

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

var (
	atomDefines = term.NewAtom(":=")
	atomLambda  = term.NewAtom(">>")
)

func isDot(t term.Term) bool {
	_, ok := term.Match(t, syntax.Dot, 2)
	return ok
}

// head returns a head with no dots, and the goals of body with those that work the dots out.
func (f lifter) head(head Placed, body []Placed) (Placed, []Placed) {
	var before []Placed
	isDefinition := f.dots && head.is(atomDefines, 2)
	if isDefinition && head.arg(0).is(term.Colon, 2) { // Module:Dict.name() := Value
		qualified := head.arg(0)
		plain, goals := f.deeper().head(head.withArgs(qualified.arg(1), head.arg(1)), body)
		if !plain.is(atomDefines, 2) {
			return qualified.withArgs(qualified.arg(0), plain), goals
		}
	}
	if !isDefinition || !isDot(head.arg(0).Term) {
		head = f.value(head, &before)
		return head, append(before, body...)
	}
	// Dict.name(Arguments) := Value defines name(Arguments, Dict, Value). The body may bind what Value needs.
	dict, function := head.arg(0).arg(0), f.value(head.arg(0).arg(1), &before)
	s, ok := function.Term.(*term.Struct)
	if !ok {
		panic(term.TypeError("compound", function.Term).
			Because("a function on dicts has brackets even with no arguments, as in Point.size() := Size"))
	}
	goals := append(before, body...)
	value := f.value(head.arg(1), &goals)
	return head.compound(s.Functor(), append(function.args(), dict, value)...), goals
}

// value returns p with a new variable in place of each dot, and adds to before the goals that bind those.
func (f lifter) value(p Placed, before *[]Placed) Placed {
	switch {
	case !f.dots || !isCompound(p.Term):
		return p
	case p.is(term.ListCell, 2):
		return f.list(p, before)
	case isLambda(p) && !term.Ground(p.arg(0).Term): // with no variable for a parameter, it is likelier to be data
		return f.lambda(p)
	}
	p = f.parts(p, before)
	if !isDot(p.Term) {
		return p
	}
	f.noteFunction(p)
	result := p.leaf(f.m.NewVar())
	*before = append(*before, p.compound(syntax.Dot, p.arg(0), p.arg(1), result))
	return result
}

// calledFunction is a place where a text has Dict.name(Arguments).
type calledFunction struct {
	name  term.Atom
	arity int
	at    message.Place
}

// noteFunction remembers the function that a dot in a file calls. A survey leaves that to `check`.
func (l *Loader) noteFunction(dot Placed) {
	call, isCall := dot.arg(1).Term.(*term.Struct)
	isInFile := l.reading != nil && l.survey == nil && dot.Layout != nil
	if isCall && isInFile && !message.IsDictBuiltin(call) {
		at := message.Place{File: l.reading.file, Pos: dot.Layout.Pos}
		l.calledFunctions = append(l.calledFunctions, calledFunction{call.Functor(), len(call.Args), at})
	}
}

// checkFunctions warns of the functions that the files have called and not defined.
// In `a(X, Y) :- X > Y.next(a).` a full stop with no space after it has swallowed a fact.
func (l *Loader) checkFunctions() {
	for _, called := range l.calledFunctions {
		defines := func(module *machine.Scope) bool {
			return called.arity+2 <= machine.MaxArity && module.Lookup(called.name, called.arity+2).Target().IsUsers()
		}
		if !slices.ContainsFunc(l.m.Modules(), defines) {
			l.report.Warn(called.at, message.NoFunction(called.name, called.arity), message.MayBeStop)
		}
	}
	l.calledFunctions = nil
}

func isCompound(t term.Term) bool {
	_, ok := term.Deref(t).(*term.Struct)
	return ok
}

func (f lifter) parts(p Placed, before *[]Placed) Placed {
	args, inner := p.args(), f.deeper()
	for i, arg := range args {
		args[i] = inner.value(arg, before)
	}
	return p.withArgs(args...)
}

// list is parts for a list, which may be longer than a term may be deep.
func (f lifter) list(p Placed, before *[]Placed) Placed {
	items, tail := term.Prefix(p.Term)
	items = append(items, tail)
	for i, item := range items {
		items[i] = f.deeper().value(p.leaf(item), before).Term
	}
	last := len(items) - 1
	return p.leaf(term.PartialList(items[:last], items[last]))
}

// isLambda reports whether p is like [X]>>Goal, Free/[X]>>Goal or \X^Goal.
func isLambda(p Placed) bool { return parameterCount(p) >= 0 }

// parameterCount returns -1 for a term that is no lambda.
func parameterCount(p Placed) int {
	switch {
	case p.is(atomLambda, 2):
		parameters := p.arg(0)
		if parameters.is(term.Slash, 2) {
			parameters = parameters.arg(1)
		}
		if count, tail := term.Skip(parameters.Term); term.Is(tail, term.Nil) {
			return count
		}
	case p.is('\\', 1) && p.arg(0).is(term.Caret, 2):
		return len(carets(p))
	}
	return -1
}

// carets lists X^Y^Goal and Y^Goal, of the lambda \X^Y^Goal.
func carets(lambda Placed) (chain []Placed) {
	for p := lambda.arg(0); p.is(term.Caret, 2) && len(chain) < maxGoalDepth; p = p.arg(1) {
		chain = append(chain, p)
	}
	return chain
}

// lambda treats the parameters as a head, and keeps the functions in the body, where those have values.
func (f lifter) lambda(p Placed) Placed {
	f = f.deeper()
	var goals []Placed
	if p.is(atomLambda, 2) {
		parameters := f.value(p.arg(0), &goals)
		return p.withArgs(parameters, conjunction(append(goals, f.goal(p.arg(1)))))
	}
	chain := carets(p)
	body := f.goal(chain[len(chain)-1].arg(1))
	for _, link := range slices.Backward(chain) {
		body = link.withArgs(link.arg(0), body)
	}
	return p.withArgs(body)
}
