package loader

import (
	"cmp"
	"fmt"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/text"
)

// request is what one use_module/1,2 or reexport/1,2 asks of a module.
type request struct {
	// testUnit, if set, is the unit of tests that asks. It takes the imports from a file in place of into.
	testUnit *machine.Scope
	into     *machine.Scope
	// items are what to import if only is set, and otherwise what to leave out or rename.
	items    []term.Term
	only     bool
	reexport bool
	importer *unit         // the file that asks, or nil
	encoding text.Encoding // the option of load_files/2, or ""
}

var (
	atomAs      = term.NewAtom("as")
	atomExcept  = term.NewAtom("except")
	atomLibrary = term.NewAtom("library")
)

func useModule(m *machine.Machine, args []term.Term) bool {
	return Of(m).use(args[0], requestOf(m, args))
}

func reexport(m *machine.Machine, args []term.Term) bool {
	r := requestOf(m, args)
	r.reexport = true
	return Of(m).use(args[0], r)
}

// requestOf reads the second argument of use_module/2, if there is one.
func requestOf(m *machine.Machine, args []term.Term) request {
	if len(args) == 1 {
		return request{}
	}
	return requestFor(m, args[1])
}

func requestFor(m *machine.Machine, imports term.Term) (r request) {
	list := m.Copy(imports)
	if excepted, ok := term.Match(list, atomExcept, 1); ok {
		r.items = term.MustList(excepted[0])
	} else if !term.Is(list, term.NewAtom("all")) {
		r.items, r.only = term.MustList(list), true
	}
	return r
}

func (l *Loader) use(files term.Term, r request) bool {
	l.eachFile(files, r, func(name string, r request) {
		l.fetch(name, r, false)
	})
	return true
}

// serve imports from a file, if it is a module, and remembers to do so again when it is reloaded.
func (l *Loader) serve(u *unit, r request) {
	if u.module == nil {
		return
	}
	r.into = cmp.Or(r.testUnit, r.into)
	if !slices.ContainsFunc(u.requests, r.sameAs) {
		u.requests = append(u.requests, r)
	}
	l.importFrom(u.module, r)
}

func (r request) sameAs(other request) bool {
	sameItems := term.Compare(term.List(r.items...), term.List(other.items...)) == 0
	return sameItems && r.into == other.into && r.only == other.only
}

func (l *Loader) importFrom(module *machine.Scope, r request) {
	for _, op := range module.Operators {
		isListed := slices.ContainsFunc(r.items, func(item term.Term) bool {
			return l.m.Store.CanUnify(item, operatorTerm(op))
		})
		if isListed != r.only {
			continue
		}
		r.into.Syntax().Define(op)
		if r.reexport {
			r.into.Operators = append(r.into.Operators, op)
		}
	}
	l.importProcs(module.Exports, r, func(name term.Atom, arity int) *machine.Proc {
		p := module.Lookup(name, arity)
		if !p.Exported() {
			indicator := l.show(term.Indicator(name, arity))
			l.report.Warn(l.place(), fmt.Sprintf("the module %s does not export %s", module, indicator), "")
		}
		return p
	})
}

// importProcs imports what r asks for of all. find looks up one that r names, and may return nil.
func (l *Loader) importProcs(all []*machine.Proc, r request, find func(name term.Atom, arity int) *machine.Proc) {
	var named []*machine.Proc
	for _, item := range r.items {
		if _, isOperator := term.Match(item, atomOp, 3); isOperator {
			continue
		}
		renaming, renamed := term.Match(item, atomAs, 2)
		if renamed {
			item = renaming[0]
		}
		switch p := find(machine.SplitIndicator(item)); {
		case p == nil:
		case renamed:
			named = append(named, p)
			l.importAs(p, term.MustAtom(renaming[1]), r)
		case r.only:
			l.importByName(p, r)
		default:
			named = append(named, p)
		}
	}
	for _, p := range all {
		if !r.only && !slices.Contains(named, p) {
			l.importAs(p, p.Name, r)
		}
	}
}

// importByName imports a predicate that the importer has listed, and which it therefore may not define itself.
func (l *Loader) importByName(p *machine.Proc, r request) {
	l.importAs(p, p.Name, r)
	if l.importedByName == nil {
		l.importedByName = map[*machine.Proc]*unit{}
	}
	l.importedByName[r.into.Lookup(p.Name, p.Arity)] = r.importer
}

func (l *Loader) importAs(p *machine.Proc, name term.Atom, r request) {
	clash := r.into.Import(p, name)
	indicator := func() string { return l.show(term.Indicator(name, p.Arity)) }
	switch {
	case clash == nil:
	case clash.Scope != r.into && p.Target().IsUsers():
		l.report.Print(message.Message{
			Place: l.place(),
			Text: fmt.Sprintf("%s cannot be imported from %s: it is already imported from %s",
				indicator(), p.Scope, clash.Scope),
			Hint: fmt.Sprintf("import one of them under another name, with use_module(File, [%s as other])",
				indicator()),
		})
	case p.Target().IsUsers():
		l.warnOfOverride(l.place(), indicator(), p.Scope)
	}
	if r.reexport {
		r.into.Export(name, p.Arity)
	}
}

func (l *Loader) warnOfOverride(at message.Place, indicator string, exporter *machine.Scope) {
	l.report.Warn(at,
		fmt.Sprintf("the local definition of %s hides the one that the module %s exports", indicator, exporter),
		"rename one, or leave it out with use_module(File, except(["+indicator+"]))")
}

func importOne(m *machine.Machine, args []term.Term) bool {
	l := Of(m)
	from, indicator := m.User.Strip(args[0])
	p := from.Lookup(machine.SplitIndicator(indicator))
	l.importAs(p, p.Name, request{into: l.Scope()})
	return true
}
