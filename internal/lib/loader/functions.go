package loader

// Functional notation. Prolog has no calls that return values, so a term that looks like one
// becomes a goal of its own, which runs just before the goal that holds it:
//
//	write(Piece.row)    becomes    '.'(Piece, row, Row), write(Row)
//	X > twice(Y)        becomes    twice(Y, Twice), X > Twice
//
// This file finds the goals. dots.go and arithmetic.go take the two kinds of function out of them.

import (
	"context"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// lifter takes functions out of goals. It is passed by value, so each level has its own.
type lifter struct {
	*Loader
	scope *machine.Scope
	dots  bool // '.'/2 is a function, and not the list cell of an old program
	depth int
}

// lifterFor returns a lifter for t, and whether it may have work to do. from is nil if t was not just read.
func (l *Loader) lifterFor(scope *machine.Scope, t term.Term, from *syntax.Sentence) (lifter, bool) {
	f := lifter{Loader: l, scope: scope}
	if from != nil {
		f.dots = from.HasDots
	} else {
		f.dots = contains(t, isDot)
	}
	return f, f.dots || len(l.functions) > 0
}

// liftClause lifts the functions of a clause or a directive. If that is the whole
// of the sentence from, the sentence changes with it, so that each goal keeps its place.
func (l *Loader) liftClause(scope *machine.Scope, t term.Term, from *syntax.Sentence) term.Term {
	f, needed := l.lifterFor(scope, t, from)
	switch {
	case !needed:
		return t
	case from == nil || from.Term != t:
		return f.clause(Placed{Term: t}).Term
	}
	lifted := f.clause(Placed{t, from.Layout})
	from.Term, from.Layout = lifted.Term, lifted.Layout
	return lifted.Term
}

// liftGoal lifts the functions of a goal in the sentence from, which may be nil.
func (l *Loader) liftGoal(scope *machine.Scope, goal Placed, from *syntax.Sentence) Placed {
	if f, needed := l.lifterFor(scope, goal.Term, from); needed {
		return f.goal(goal)
	}
	return goal
}

// LiftQuery rewrites a query so that it can be run, if it has functional notation.
func (l *Loader) LiftQuery(query *syntax.Sentence) error {
	f, needed := l.lifterFor(l.m.User, query.Term, query)
	if !needed {
		return nil
	}
	return l.m.Protect(context.Background(), func() {
		lifted := f.goal(Placed{query.Term, query.Layout})
		query.Term, query.Layout = lifted.Term, lifted.Layout
	})
}

// deeper returns the lifter for the parts of a compound.
func (f lifter) deeper() lifter {
	const builtBytes = 160
	f.m.Poll()
	f.m.Reserve(builtBytes) // a term whose parts are shared unfolds into a far larger one
	f.depth++
	if f.depth > maxGoalDepth {
		panic(term.TooDeep())
	}
	return f
}

func (f lifter) clause(c Placed) Placed {
	name, parts, _ := term.Callable(c.Term)
	switch {
	case directiveOf(c.Term) != nil:
		return c.withArgs(f.goal(c.arg(0)))
	case len(parts) == 2 && name == term.Colon:
		return c.withArgs(c.arg(0), f.inside(c).clause(c.arg(1)))
	case len(parts) == 2 && name == machine.MatchNeck && c.arg(0).is(term.Comma, 2):
		head, goals := f.head(c.arg(0).arg(0), []Placed{f.goal(c.arg(1))})
		guarded := c.arg(0).withArgs(head, f.goal(c.arg(0).arg(1)))
		return c.withArgs(guarded, conjunction(goals))
	case len(parts) == 2 && (name == term.Neck || name == machine.MatchNeck):
		head, goals := f.head(c.arg(0), []Placed{f.goal(c.arg(1))})
		return c.withArgs(head, conjunction(goals))
	}
	head, goals := f.head(c, nil)
	if len(goals) == 0 {
		return head
	}
	return join(term.Neck, head, conjunction(goals))
}

// inside returns the lifter for what follows the colon of Module:Term.
func (f lifter) inside(qualified Placed) lifter {
	if module, ok := qualified.arg(0).Term.(term.Atom); ok {
		f.scope = f.m.Module(module)
	}
	return f.deeper()
}

func (f lifter) goal(g Placed) Placed {
	name, args, _ := term.Callable(g.Term)
	var before []Placed
	switch {
	case len(args) == 0:
		return g
	case isDot(g.Term) || len(args) > machine.MaxArity:
		g = f.value(g, &before)
	case g.is(term.Colon, 2) && term.IsAtomic(args[0]):
		return g.withArgs(g.arg(0), f.inside(g).goal(g.arg(1)))
	case g.is(term.Comma, 2) && !g.arg(0).is(term.Comma, 2): // the goals that are added join the same row
		first, rest := f.deeper().goal(g.arg(0)), f.deeper().goal(g.arg(1))
		if !first.is(term.Comma, 2) {
			return g.withArgs(first, rest)
		}
		before, g = conjuncts(first), rest
	default:
		g = f.arguments(g, name, len(args), &before)
		g = f.arithmetic(g, &before)
	}
	return conjunction(append(before, g))
}

// arguments leaves the functions in an argument that is a goal there, and moves the others to before.
func (f lifter) arguments(g Placed, name term.Atom, arity int, before *[]Placed) Placed {
	p, inner := f.scope.Lookup(name, arity), f.deeper()
	args := make([]Placed, arity)
	for i := range args {
		switch arg, called := g.arg(i), p.Calls(i); {
		case p.Quantifies(i):
			args[i] = inner.quantified(arg)
		case machine.IsControl(name, arity), called.IsGoal():
			args[i] = inner.goal(arg)
		case called.Form != machine.Closure || !isLambda(arg):
			args[i] = inner.value(arg, before)
		case called.Extra <= parameterCount(arg):
			args[i] = inner.lambda(arg)
		default: // its body is called with more arguments, so that must stay one goal
			args[i] = inner.parts(arg, before)
		}
	}
	return g.withArgs(args...)
}

// quantified is goal for bagof/3 and its kin, which must not group their answers by the variables that are added.
func (f lifter) quantified(g Placed) Placed {
	switch {
	case g.is(term.Caret, 2):
		return g.withArgs(g.arg(0), f.deeper().quantified(g.arg(1)))
	case g.is(term.Colon, 2) && term.IsAtomic(g.arg(0).Term):
		return g.withArgs(g.arg(0), f.inside(g).quantified(g.arg(1)))
	}
	lifted := f.goal(g)
	added := variablesOf(term.Cons(g.Term, lifted.Term))[len(term.Variables(g.Term)):]
	if len(added) == 0 {
		return lifted
	}
	return join(term.Caret, g.leaf(term.List(added...)), lifted)
}

func conjunction(goals []Placed) Placed {
	whole := goals[len(goals)-1]
	for _, goal := range slices.Backward(goals[:len(goals)-1]) {
		whole = join(term.Comma, goal, whole)
	}
	return whole
}

func (p Placed) is(name term.Atom, arity int) bool {
	_, ok := term.Match(p.Term, name, arity)
	return ok
}

// leaf returns t at the place of p, with no places for its arguments.
func (p Placed) leaf(t term.Term) Placed {
	if p.Layout == nil {
		return Placed{Term: t}
	}
	return Placed{t, &syntax.Layout{Pos: p.Layout.Pos}}
}

// compound returns name(args...) at the place of p.
func (p Placed) compound(name term.Atom, args ...Placed) Placed {
	s := term.Blank(name, len(args))
	built := p.leaf(s)
	for i, arg := range args {
		s.Args[i] = arg.Term
		if built.Layout != nil {
			built.Layout.Args = append(built.Layout.Args, arg.Layout)
		}
	}
	return built
}

// withArgs returns the compound p with those arguments, which is p itself if they are its own.
func (p Placed) withArgs(args ...Placed) Placed {
	name, own, _ := term.Callable(p.Term)
	isSame := func(old term.Term, arg Placed) bool { return term.Deref(old) == arg.Term }
	if slices.EqualFunc(own, args, isSame) {
		return p
	}
	return p.compound(name, args...)
}

func (p Placed) args() []Placed {
	_, terms, _ := term.Callable(p.Term)
	args := make([]Placed, len(terms))
	for i := range args {
		args[i] = p.arg(i)
	}
	return args
}
