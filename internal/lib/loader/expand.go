package loader

import (
	"slices"

	"chessprolog/internal/engine/machine"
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
			if p := scope.Lookup(name, arity); p.IsUsers() {
				hooks = append(hooks, p)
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
	if !l.m.Once(hook.Scope.WithModule(term.Apply(hook.Name, args))) {
		return nil
	}
	return term.Deref(out)
}

// expand applies term_expansion/2, translates grammar rules, and applies goal_expansion/2.
func (l *Loader) expand(scope *machine.Scope, t term.Term) []term.Term {
	terms := []term.Term{t}
	if term.IsVar(t) {
		return terms
	}
	for _, hook := range l.hooksOf(scope, atomTermExpansion) {
		var expanded []term.Term
		for _, t := range terms {
			switch out := l.apply(hook, t); {
			case out == nil:
				expanded = append(expanded, t)
			case term.IsList(out):
				expanded = append(expanded, term.MustList(out)...)
			default:
				expanded = append(expanded, out)
			}
		}
		terms = expanded
	}
	e := goalExpander{l, l.hooksOf(scope, atomGoalExpansion)}
	for i, t := range terms {
		if terms[i] = translateIfRule(l.m, t); e.hooks == nil {
			continue
		}
		if expanded := e.clause(terms[i]); term.Compare(expanded, terms[i]) != 0 { // only the original has its places in the file
			terms[i] = expanded
		}
	}
	return terms
}

type goalExpander struct {
	*Loader
	hooks []*machine.Proc
}

func (e goalExpander) clause(t term.Term) term.Term {
	switch name, parts, _ := term.Callable(t); {
	case directiveOf(t) != nil:
		return term.New(name, e.goal(parts[0], nil, 0))
	case len(parts) == 2 && (name == term.Neck || name == machine.MatchNeck):
		head := parts[0]
		if guarded, ok := term.Match(head, term.Comma, 2); ok {
			head = and(guarded[0], e.goal(guarded[1], nil, 0))
		}
		return term.Pair(name, head, e.goal(parts[1], nil, 0))
	}
	return t
}

// goal expands t until no hook applies, and then the goals inside it. within has the goals whose expansion t is part of.
func (e goalExpander) goal(t term.Term, within []term.Term, depth int) term.Term {
	const maxDepth, maxRounds = min(100_000, term.MaxDepth), 200
	if e.m.Poll(); depth > maxDepth || len(within) > maxRounds {
		panic(term.ResourceError("goal_depth").Because("goal_expansion/2 does not come to an end"))
	}
	name, args, callable := term.Callable(t)
	if !callable || slices.ContainsFunc(within, func(outer term.Term) bool { return term.Compare(outer, t) == 0 }) {
		return t
	}
	for _, hook := range e.hooks {
		if out := e.apply(hook, t); out != nil {
			return e.goal(out, append(slices.Clip(within), t), depth+1)
		}
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if takesGoal(name, len(args), i) {
			args[i] = e.goal(arg, within, depth+1)
		}
	}
	if len(args) == 0 {
		return t
	}
	return term.Apply(name, args)
}

// takesGoal reports whether argument i is a whole goal. A closure, which gets more arguments, is not expanded.
func takesGoal(name term.Atom, arity, i int) bool {
	switch name.String() {
	case "call", "once", "ignore", "not", "time", "$":
		return arity == 1
	case "forall", "call_cleanup", "setup_call_cleanup":
		return true
	case "findall", "bagof", "setof", "aggregate_all", "aggregate", "^", "freeze", "when", "limit", "distinct":
		return i == 1 && (arity < 4 || name.String() == "findall")
	case "catch":
		return arity == 3 && i != 1
	}
	return machine.IsControl(name, arity)
}

func expandGoal(m *machine.Machine, args []term.Term) bool {
	l := Of(m)
	return m.Unify(args[1], goalExpander{l, l.hooksOf(l.Scope(), atomGoalExpansion)}.goal(args[0], nil, 0))
}
