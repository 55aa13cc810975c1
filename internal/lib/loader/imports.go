package loader

import (
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/text"
)

// request is what one use_module/1,2 or reexport/1,2 asks of a module.
type request struct {
	into *machine.Scope
	// items are what to import if only is set, and otherwise what to leave out or rename.
	items    []term.Term
	only     bool
	reexport bool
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
		name = l.locate(name)
		u := l.find(l.pathOf(name))
		if u == nil {
			l.consult(name, r)
		} else {
			l.serve(u, r)
		}
		if r.into.Private { // there the name may stand for the program under test, which is loaded already
			l.renameFromUser(r)
		}
	})
	return true
}

func (l *Loader) renameFromUser(r request) {
	for _, item := range r.items {
		if renaming, ok := term.Match(item, atomAs, 2); ok {
			l.importAs(l.m.User.Lookup(machine.SplitIndicator(renaming[0])), term.MustAtom(renaming[1]), r)
		}
	}
}

// serve imports from a file, if it is a module, and remembers to do so again when it is reloaded.
func (l *Loader) serve(u *unit, r request) {
	if u.module == nil {
		return
	}
	if !slices.ContainsFunc(u.requests, func(old request) bool {
		return old.into == r.into && old.only == r.only && term.Compare(term.List(old.items...), term.List(r.items...)) == 0
	}) {
		u.requests = append(u.requests, r)
	}
	l.importFrom(u.module, r)
}

func (l *Loader) importFrom(module *machine.Scope, r request) {
	for _, op := range module.Operators {
		if slices.ContainsFunc(r.items, func(item term.Term) bool { return l.m.Store.CanUnify(item, operatorTerm(op)) }) == r.only {
			if r.into.Syntax().Define(op); r.reexport {
				r.into.Operators = append(r.into.Operators, op)
			}
		}
	}
	l.importProcs(module.Exports, r, func(name term.Atom, arity int) *machine.Proc {
		p := module.Lookup(name, arity)
		if !p.Exported() {
			l.report.Warn(l.place(), fmt.Sprintf("the module %s does not export %s", module, l.show(term.Indicator(name, arity))), "")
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
			l.importAs(p, p.Name, r)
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

func (l *Loader) importAs(p *machine.Proc, name term.Atom, r request) {
	clash := r.into.Import(p, name)
	indicator := func() string { return l.show(term.Indicator(name, p.Arity)) }
	switch {
	case clash == nil:
	case clash.Scope != r.into && p.Target().IsUsers():
		l.report.Print(message.Message{
			Place: l.place(),
			Text:  fmt.Sprintf("%s cannot be imported from %s: it is already imported from %s", indicator(), p.Scope, clash.Scope),
			Hint:  fmt.Sprintf("import one of them under another name, with use_module(File, [%s as other])", indicator()),
		})
	case p.Target().IsUsers():
		l.warnOfOverride(l.place(), indicator(), p.Scope)
	}
	if r.reexport {
		r.into.Export(name, p.Arity)
	}
}

func (l *Loader) warnOfOverride(at message.Place, indicator string, exporter *machine.Scope) {
	l.report.Warn(at, fmt.Sprintf("the local definition of %s hides the one that the module %s exports", indicator, exporter),
		"rename one, or leave it out with use_module(File, except(["+indicator+"]))")
}

func importOne(m *machine.Machine, args []term.Term) bool {
	l := Of(m)
	from, indicator := m.User.Strip(args[0])
	p := from.Lookup(machine.SplitIndicator(indicator))
	l.importAs(p, p.Name, request{into: l.Scope()})
	return true
}

func (l *Loader) hasLibrary(name string) bool {
	return machine.IsStandardLibrary(name) || l.m.LibraryModule(strings.TrimPrefix(name, "clp/")) != nil
}

// useLibrary imports from library(name), which must exist.
func (l *Loader) useLibrary(name string, r request) {
	m := l.m
	if module := m.LibraryModule(strings.TrimPrefix(name, "clp/")); module != nil {
		l.importFrom(module, r)
		return
	}
	// The predicates are there anyway. Importing them matters where user, which other modules fall back on, has its own.
	var all []*machine.Proc
	if r.into != m.User || r.reexport {
		all = l.membersOf(name)
	}
	l.importProcs(all, r, m.LibraryProc)
}

// lists has what SWI-Prolog keeps in library(lists). Here those predicates are spread over several files.
const lists = `append/2 append/3 delete/3 flatten/2 intersection/3 is_set/1 last/2 list_to_set/2 max_list/2 max_member/2
member/2 min_list/2 min_member/2 nextto/3 nth0/3 nth0/4 nth1/3 nth1/4 numlist/3 permutation/2 prefix/2 reverse/2 same_length/2
select/3 select/4 selectchk/3 subset/2 subtract/3 sum_list/2 sumlist/2 union/3`

// membersOf lists the predicates of a standard library.
func (l *Loader) membersOf(library string) (members []*machine.Proc) {
	add := func(name term.Atom, arity int) {
		if p := l.m.LibraryProc(name, arity); p != nil {
			members = append(members, p)
		}
	}
	for indicator := range strings.FieldsSeq(lists) {
		if name, arity, _ := strings.Cut(indicator, "/"); library == "lists" {
			add(term.NewAtom(name), int(arity[0]-'0'))
		}
	}
	for _, lib := range l.m.Libraries {
		if lib.File == strings.ReplaceAll(library, "/", "_")+".pl" {
			for modes := range lib.ModeLines {
				sig, _ := machine.ParseModes(strings.TrimSpace(modes))
				add(sig.Name, sig.Arity)
			}
		}
	}
	return members
}

// tolerateOperators lets a program for a missing constraint library be read,
// so that it gets one message rather than one a clause.
func tolerateOperators(d *syntax.Dialect, library string) {
	define := func(priority int, specifier syntax.Specifier, names string) {
		for name := range strings.FieldsSeq(names) {
			d.Define(syntax.Operator{Name: term.NewAtom(name), Priority: priority, Specifier: specifier})
		}
	}
	switch {
	case library == "chr":
		define(1180, syntax.XFY, `<=> ==> @ \`)
		define(1150, syntax.FX, "chr_constraint")
	case strings.HasPrefix(library, "clp"):
		define(700, syntax.XFY, `#= #\= #< #> #=< #>= in ins #<==> #==> #<== #\/ #/\`)
		define(450, syntax.XFY, "..")
	}
}
