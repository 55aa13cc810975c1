package loader

import (
	"fmt"
	"path/filepath"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/text"
)

// This file has the predicates that builtins.go declares.

func accepted(*machine.Machine, []term.Term) bool { return true }

func consult(m *machine.Machine, args []term.Term) bool { return Of(m).consultEach(args[0], request{}) }

func (l *Loader) consultEach(files term.Term, r request) bool {
	l.eachFile(files, r, func(name string, r request) {
		switch {
		case name != "user":
			l.fetch(name, r, true)
		case l.survey != nil:
			l.survey.Incomplete = true
		default:
			l.load(l.unitFor(name, fmt.Sprint(name, len(l.units))), l.m.Streams.UserIn, r)
		}
	})
	return true
}

func consultList(m *machine.Machine, args []term.Term) bool {
	term.MustList(m.Unqualified(args[1]))
	return consult(m, []term.Term{term.Cons(args[0], args[1])})
}

func include(m *machine.Machine, args []term.Term) bool {
	l := Of(m)
	if l.reading == nil {
		return consult(m, args)
	}
	l.eachFile(args[0], request{}, func(name string, _ request) {
		name = l.locate(name)
		for r := l.reading; r != nil; r = r.outer {
			if l.pathOf(r.file) == l.pathOf(name) {
				panic(term.PermissionError("include", "source_sink", args[0]).Because(name + " includes itself"))
			}
		}
		u, path := l.reading.unit, l.pathOf(name)
		if !l.survey.hasRead(path) {
			l.readAll(&reading{unit: u, file: name}, l.open(name, path, l.read(u, name), text.UTF8))
		}
	})
	return true
}

func reloadChanged(m *machine.Machine, _ []term.Term) bool {
	for _, name := range Of(m).Make() {
		fmt.Fprintf(m.Streams.UserErr, "%% reloaded %s\n", name)
	}
	return true
}

func initialization(m *machine.Machine, args []term.Term) bool {
	l, when := Of(m), "after_load"
	if len(args) == 2 {
		when = term.MustAtom(args[1]).String()
	}
	switch {
	case when == "main":
		l.Main = m.Copy(args[0])
	case when != "now" && when != "after_load" && when != "program":
		panic(term.DomainError("initialization_type", args[1]))
	case when == "now" || l.reading == nil:
		return m.Once(args[0])
	default:
		l.reading.after = append(l.reading.after, postponed{m.Copy(args[0]), l.reading.origin()})
	}
	return true
}

func styleCheck(m *machine.Machine, args []term.Term) bool {
	sign, style := term.MustCallable(args[0])
	if len(style) != 1 {
		panic(term.DomainError("style_name", args[0]))
	}
	if r := Of(m).reading; r != nil {
		r.unchecked[term.MustAtom(style[0]).String()] = sign == term.Minus
	}
	return true
}

func sourceFile(m *machine.Machine, args []term.Term) bool {
	return machine.OneOf(m, Of(m).units, func(u *unit) bool { return m.Unify(args[0], term.NewAtom(u.path)) })
}

func sourceOfPredicate(m *machine.Machine, args []term.Term) bool {
	scope, head := m.User.Strip(args[0])
	procs := scope.Names(nil)
	if name, parts, ok := term.Callable(head); ok {
		procs = []*machine.Proc{scope.Lookup(name, len(parts))}
	}
	return machine.OneOf(m, procs, func(p *machine.Proc) bool {
		general := make([]term.Term, p.Arity)
		for i := range general {
			general[i] = m.NewVar()
		}
		file := p.Target().File
		return file != "" && m.Unify(head, term.Apply(p.Name, general)) && m.Unify(args[1], term.NewAtom(file))
	})
}

func loadContext(m *machine.Machine, args []term.Term) bool {
	r := Of(m).reading
	if r == nil {
		return false
	}
	file := absolute(r.file)
	directory := filepath.ToSlash(filepath.Dir(file))
	facts := [][2]string{{"source", r.path}, {"file", file}, {"directory", directory}, {"module", r.scope.String()}}
	return machine.OneOf(m, facts, func(fact [2]string) bool {
		return m.Unify(args[0], term.NewAtom(fact[0])) && m.Unify(args[1], term.NewAtom(fact[1]))
	})
}

func expandTerm(m *machine.Machine, args []term.Term) bool {
	terms := Of(m).expand(Of(m).Scope(), args[0], nil)
	if len(terms) == 1 {
		return m.Unify(args[1], terms[0])
	}
	return m.Unify(args[1], term.List(terms...))
}

func translateRule(m *machine.Machine, args []term.Term) bool {
	_, isRule := term.Match(args[0], atomGrammarRule, 2)
	return isRule && m.Unify(args[1], translateIfRule(m, args[0]))
}
