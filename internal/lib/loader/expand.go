package loader

import (
	"context"
	"slices"
	"strconv"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

var (
	atomTermExpansion = term.NewAtom("term_expansion")
	atomGoalExpansion = term.NewAtom("goal_expansion")
)

// isHook reports whether any file may add clauses to p with no declaration, as in SWI-Prolog.
func isHook(m *machine.Machine, p *machine.Proc) bool {
	switch p.Name.String() {
	case "term_expansion", "goal_expansion":
		return p.Scope == m.User && (p.Arity == 2 || p.Arity == 4)
	case "file_search_path":
		return p.Scope == m.User && p.Arity == 2
	case "library_directory", "portray":
		return p.Scope == m.User && p.Arity == 1
	case "message_hook":
		return p.Scope == m.User && p.Arity == 3
	case "message":
		return p.Scope.String() == "prolog" && p.Arity == 3
	}
	return false
}

// hooksOf lists the expansions of that name for a text in scope: those of its module, and then those of user.
func (l *Loader) hooksOf(scope *machine.Scope, name term.Atom) (hooks []*machine.Proc) {
	for {
		for _, arity := range [...]int{4, 2} {
			p := scope.Lookup(name, arity)
			theirs := p.Target()
			fromHandOut := p.Imported() && theirs.IsUsers() && theirs.Scope.Private
			if p.IsUsers() || fromHandOut {
				hooks = append(hooks, theirs)
			}
		}
		if scope == l.m.User || !scope.IsModule() {
			return hooks
		}
		scope = l.m.User
	}
}

// apply returns what a hook makes of t, or nil. One with four arguments gets no positions.
func (l *Loader) apply(hook *machine.Proc, t term.Term) term.Term {
	out := l.m.NewVar()
	args := []term.Term{t, out}
	if hook.Arity == 4 {
		args = []term.Term{t, l.m.NewVar(), out, l.m.NewVar()}
	}
	applies, err := l.callHook(hook, hook.Scope.WithModule(term.Apply(hook.Name, args)))
	if err != nil {
		panic(err)
	}
	if !applies {
		return nil
	}
	return term.Deref(out)
}

func (l *Loader) callHook(hook *machine.Proc, goal term.Term) (bool, error) {
	run := func(ctx context.Context) (bool, error) { return l.m.Attempt(ctx, goal) }
	if l.Expansion == nil || l.reading == nil {
		return run(l.m.Context())
	}
	return l.Expansion(hook, l.reading.origin(), run)
}

// expand applies term_expansion/2, translates grammar rules and functional notation, and applies goal_expansion/2.
// from is the sentence that t is, or nil.
func (l *Loader) expand(scope *machine.Scope, t term.Term, from *syntax.Sentence) []term.Term {
	terms := []term.Term{t}
	if term.IsVar(t) {
		return terms
	}
	for _, hook := range l.hooksOf(scope, atomTermExpansion) {
		terms = l.expandEach(hook, terms)
	}
	e := l.goalExpander(scope)
	for i := range terms {
		terms[i] = l.liftClause(scope, translateIfRule(l.m, terms[i]), from)
		if e.hooks == nil {
			continue
		}
		expanded := e.clause(terms[i])
		if term.Compare(expanded, terms[i]) != 0 { // only the original has its places in the file
			terms[i] = expanded
		}
	}
	return terms
}

func (l *Loader) expandEach(hook *machine.Proc, terms []term.Term) (expanded []term.Term) {
	for _, t := range terms {
		out := l.apply(hook, t)
		switch {
		case out == nil:
			expanded = append(expanded, t)
		case term.IsList(out):
			expanded = append(expanded, term.MustList(out)...)
		default:
			expanded = append(expanded, out)
		}
	}
	return expanded
}

// goalExpander applies goal_expansion/2 at one point of a clause. It is passed by value, so each level has its own.
type goalExpander struct {
	*Loader
	scope  *machine.Scope
	hooks  []*machine.Proc
	within []term.Term // the goals whose expansion this point is part of
	depth  int
}

func (l *Loader) goalExpander(scope *machine.Scope) goalExpander {
	return goalExpander{Loader: l, scope: scope, hooks: l.hooksOf(scope, atomGoalExpansion)}
}

func (e goalExpander) clause(t term.Term) term.Term {
	name, parts, _ := term.Callable(t)
	switch {
	case directiveOf(t) != nil:
		return term.New(name, e.goal(parts[0]))
	case len(parts) == 2 && (name == term.Neck || name == machine.MatchNeck):
		head := parts[0]
		if guarded, ok := term.Match(head, term.Comma, 2); ok {
			head = and(guarded[0], e.goal(guarded[1]))
		}
		return term.Pair(name, head, e.goal(parts[1]))
	}
	return t
}

// goal expands t until no hook applies, and then the goals inside it.
func (e goalExpander) goal(t term.Term) term.Term {
	const maxRounds = 200
	e.m.Poll()
	e.depth++
	if e.depth > maxGoalDepth || len(e.within) > maxRounds {
		panic(term.ResourceError("goal_depth").Because("goal_expansion/2 does not come to an end"))
	}
	name, args, callable := term.Callable(t)
	isSame := func(outer term.Term) bool { return term.Compare(outer, t) == 0 }
	if !callable || slices.ContainsFunc(e.within, isSame) {
		return t
	}
	for _, hook := range e.hooks {
		if out := e.apply(hook, t); out != nil {
			e.within = append(slices.Clip(e.within), t)
			return e.goal(out)
		}
	}
	if inner, ok := e.inModule(t); ok {
		return term.Pair(name, args[0], inner.goal(args[1]))
	}
	if len(args) == 0 || len(args) > machine.MaxArity {
		return t
	}
	expanded := e.arguments(name, args)
	isDisjunction := name == term.Semicolon && len(args) == 2 && !isIfThen(args[0])
	if isDisjunction && isIfThen(expanded[0]) { // the second branch must not become an else
		expanded[0] = and(expanded[0], term.True)
	}
	return term.Apply(name, expanded)
}

func isIfThen(t term.Term) bool {
	_, ok := term.Match(t, term.IfThen, 2)
	return ok
}

// inModule returns the expander for what follows the colon, if t is Module:Goal.
func (e goalExpander) inModule(t term.Term) (inner goalExpander, ok bool) {
	parts, qualified := term.Match(t, term.Colon, 2)
	if !qualified {
		return e, false
	}
	name, named := term.Deref(parts[0]).(term.Atom)
	if !named {
		return e, false
	}
	e.scope = e.m.Module(name)
	e.hooks = e.hooksOf(e.scope, atomGoalExpansion)
	return e, true
}

// arguments expands those of args that the predicate calls.
func (e goalExpander) arguments(name term.Atom, args []term.Term) []term.Term {
	args = slices.Clone(args)
	p := e.scope.Lookup(name, len(args))
	for i, arg := range args {
		called := p.Calls(i)
		switch {
		case machine.IsControl(name, len(args)), called.IsGoal():
			args[i] = e.goal(arg)
		case called.Form == machine.Closure && called.Extra > 0:
			args[i] = e.closure(arg, called.Extra)
		}
	}
	return args
}

// closure expands a goal that lacks its last few arguments.
func (e goalExpander) closure(t term.Term, extra int) term.Term {
	name, args, callable := term.Callable(t)
	if !callable {
		return t
	}
	if inner, ok := e.inModule(t); ok {
		return term.Pair(name, args[0], inner.closure(args[1], extra))
	}
	added := make([]term.Term, extra)
	for i := range added {
		added[i] = e.m.NewVar()
	}
	whole := term.Apply(name, slices.Concat(args, added))
	expanded := e.goal(whole)
	fitsAnyArguments := term.Compare(term.List(variablesOf(term.List(added...))...), term.List(added...)) == 0
	if !fitsAnyArguments || term.Compare(expanded, whole) == 0 {
		return t
	}
	if shorter, ok := withoutLast(expanded, added); ok {
		return shorter
	}
	return e.auxiliary(t, added, expanded)
}

// withoutLast returns the closure that gives goal when it is called with the variables in added, if there is one.
func withoutLast(goal term.Term, added []term.Term) (closure term.Term, ok bool) {
	name, args, _ := term.Callable(goal)
	kept := len(args) - len(added)
	if kept < 0 || term.Compare(term.List(args[kept:]...), term.List(added...)) != 0 {
		return nil, false
	}
	closure = term.Apply(name, args[:kept])
	isAdded := func(v *term.Var) bool { return slices.Contains(added, term.Term(v)) }
	return closure, !slices.ContainsFunc(term.Variables(closure), isAdded)
}

// auxiliary defines a predicate that runs body, and returns a closure for it that shares the variables of the original.
func (e goalExpander) auxiliary(original term.Term, added []term.Term, body term.Term) term.Term {
	shared := variablesOf(original)
	e.auxiliaries++
	name := term.NewAtom("__aux_closure_" + strconv.Itoa(e.auxiliaries))
	head := term.Apply(name, slices.Concat(shared, added))
	c := e.scope.NewClause(term.Pair(term.Neck, head, body), "", nil)
	e.m.Add(e.scope.Own(name, len(shared)+len(added)), c, false)
	return term.Apply(name, shared)
}

func variablesOf(t term.Term) (variables []term.Term) {
	for _, v := range term.Variables(t) {
		variables = append(variables, v)
	}
	return variables
}

func expandGoal(m *machine.Machine, args []term.Term) bool {
	l := Of(m)
	lifted := l.liftGoal(l.Scope(), Placed{Term: args[0]}, nil)
	return m.Unify(args[1], l.goalExpander(l.Scope()).goal(lifted.Term))
}
