package loader

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// surveyDirective runs those goals of a directive that only declare, and passes over the others.
func (l *Loader) surveyDirective(r *reading, directive Placed) {
	certain := true // no goal has been passed over, so the next gets the arguments that it would in a run
	for _, goal := range conjuncts(directive) {
		obeyed := false
		ball := l.thrownBy(func() { obeyed = l.obey(r, goal.Term) })
		switch {
		case ball != nil:
			l.surveyError(r, goal, ball, certain)
			return
		case !obeyed:
			certain = false
			l.survey.unrun = append(l.survey.unrun, goal.Term)
			l.survey.Incomplete = l.survey.Incomplete || contains(goal.Term, l.isNestedDeclaration)
		}
	}
}

func conjuncts(p Placed) (goals []Placed) {
	for {
		if _, ok := term.Match(p.Term, term.Comma, 2); !ok {
			return append(goals, p)
		}
		goals = append(goals, conjuncts(p.arg(0))...)
		p = p.arg(1)
	}
}

// obey reports whether goal is a declaration, and if so runs it.
func (l *Loader) obey(r *reading, goal term.Term) bool {
	scope, plain := r.home().Strip(goal)
	name, args, callable := term.Callable(plain)
	if !callable {
		return false
	}
	p := scope.Lookup(name, len(args)).Target()
	switch {
	case p.IsUsers(), limitsTheRun(plain):
		return false
	case p.Traits.Has(machine.Declares):
		l.m.Try(func() bool { return l.m.Once(r.qualified(goal)) })
		return true
	case len(args) == 1 && isAssert(name):
		l.surveyAssert(scope, args[0])
		return true
	}
	return false
}

func isAssert(name term.Atom) bool {
	return name.String() == "assert" || name.String() == "asserta" || name.String() == "assertz"
}

// limitsTheRun reports whether goal sets a flag that would hinder the survey's own work on terms.
func limitsTheRun(goal term.Term) bool {
	args, ok := term.Match(goal, term.NewAtom("set_prolog_flag"), 2)
	return ok && (term.Is(args[0], term.NewAtom("occurs_check")) || term.Is(args[0], term.NewAtom("stack_limit")))
}

// surveyAssert defines the predicate of a clause that a directive asserts.
func (l *Loader) surveyAssert(scope *machine.Scope, clause term.Term) {
	owner, head, body := scope.Split(clause)
	name, args := term.MustCallable(head)
	p := owner.Lookup(name, len(args))
	if !p.Target().IsUsers() {
		p = owner.Own(name, len(args))
		p.Dynamic = true
	}
	l.keepIfSearchPath(p.Target(), head, body)
}

// isNestedDeclaration is for a part of a goal that is not run, as in catch(use_module(game), _, true).
func (l *Loader) isNestedDeclaration(t term.Term) bool {
	name, args, _ := term.Callable(t)
	if len(args) == 0 || len(args) > machine.MaxArity || name == term.ListCell {
		return false
	}
	p := l.m.LibraryProc(name, len(args))
	return p != nil && p.Traits.Has(machine.Declares)
}

// surveyError deals with the error of a declaration. It is a fault unless a run might not meet it.
func (l *Loader) surveyError(r *reading, goal Placed, ball term.Term, certain bool) {
	s := l.survey
	s.Incomplete = true
	kind, at := DirectiveFault, goal
	if spec, aboutFile := fileOf(ball); aboutFile {
		kind = MissingFileFault
		if name, args, _ := term.Callable(goal.Term); name != term.ListCell && len(args) > 0 {
			at = goal.arg(0)
		}
		_, parts, _ := term.Callable(spec)
		isAlias := len(parts) == 1
		pathIsComputed := isAlias && contains(term.List(s.unrun...), namesSearchPath)
		forbidden := l.m.Sandbox && contains(ball, func(t term.Term) bool { return term.Is(t, term.NewAtom("open")) })
		certain = certain && !pathIsComputed && !forbidden
		if isAlias {
			s.Misread, r.lacksOperators = true, true
		}
	}
	if certain {
		l.complain(kind, l.describe(r, ball, at.Layout), at.Layout)
	}
}

// fileOf returns the file that an error says cannot be found or opened.
func fileOf(ball term.Term) (spec term.Term, ok bool) {
	parts, isError := term.Match(ball, term.NewAtom("error"), 2)
	if !isError {
		return nil, false
	}
	_, args, _ := term.Callable(parts[0])
	last := len(args) - 1
	if last < 1 || !term.Is(args[last-1], term.NewAtom("source_sink")) {
		return nil, false
	}
	return args[last], true
}
