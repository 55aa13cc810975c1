package lint

import (
	"path/filepath"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// obey takes note of what a directive declares. Nothing is run.
func (c *Checker) obey(r *reading, goal phrase) {
	into, goal := c.unqualify(r.into, goal)
	_, args, _ := term.Callable(goal.term)
	declare := func(set func(*predicate)) { eachIndicator(args[0], func(k key) { set(c.predicate(into, k)) }) }
	switch keyOf(goal.term).String() {
	case "if/1":
		r.depth++
	case "endif/0":
		r.depth = max(0, r.depth-1)
	case "dynamic/1", "dynamic/2", "multifile/1", "thread_local/1":
		declare(func(p *predicate) { p.dynamic = true })
	case "discontiguous/1":
		declare(func(p *predicate) { p.discontiguous = true })
	case "table/1":
		declare(func(p *predicate) { p.tabled = true })
	case "meta_predicate/1":
		eachItem(args[0], func(head term.Term) { _, c.predicate(into, keyOf(head)).meta, _ = term.Callable(head) })
	case "op/3":
		define(r.into, operatorsOf(goal.term))
	case "set_prolog_flag/2":
		c.setFlag(r, keyOf(args[0]).name.String(), keyOf(args[1]).name.String())
	case "style_check/1":
		eachItem(args[0], func(change term.Term) {
			if sign, what, _ := term.Callable(change); len(what) == 1 {
				r.off[keyOf(what[0]).name.String()] = sign == term.Minus
			}
		})
	case "module/2", "module/3":
		c.beginModule(r, args[0], args[1])
	case "begin_tests/1", "begin_tests/2":
		r.into, r.inTests = newModule(keyOf(args[0]).name, r.into), true
	case "end_tests/1":
		if r.inTests {
			r.into, r.inTests = r.into.parent, false
		}
	case "consult/1", "reconsult/1", "ensure_loaded/1", "use_module/1", "autoload/1", "include/1", "load_files/1", "load_files/2":
		c.loadAll(r, goal.arg(0), nil, false)
	case "[|]/2":
		c.loadAll(r, goal, nil, false)
	case "use_module/2", "autoload/2":
		c.loadAll(r, goal.arg(0), args[1], false)
	case "import/1":
		from, indicator := c.unqualify(r.into, goal.arg(0))
		eachIndicator(indicator.term, func(k key) { r.into.imports[k] = export{k, k, from} })
	case "export/1":
		eachIndicator(args[0], func(k key) { into.exports = append(into.exports, export{k, k, into}) })
	case "reexport/1":
		c.loadAll(r, goal.arg(0), nil, true)
	case "reexport/2":
		c.loadAll(r, goal.arg(0), args[1], true)
	}
}

// eachItem visits the members of a list or of a conjunction.
func eachItem(t term.Term, visit func(term.Term)) {
	for k := keyOf(t); k == (key{term.Comma, 2}) || k == (key{term.ListCell, 2}); k = keyOf(t) {
		eachItem(t.(*term.Struct).Args[0], visit)
		t = t.(*term.Struct).Args[1]
	}
	if !term.Is(t, term.Nil) {
		visit(t)
	}
}

// eachIndicator visits the predicates that a declaration names, as Name/Arity, Name//Arity or a head with modes.
func eachIndicator(t term.Term, visit func(key)) {
	eachItem(t, func(item term.Term) {
		_, args, callable := term.Callable(item)
		switch k := keyOf(item); k.String() {
		case ":/2":
			eachIndicator(args[1], visit)
		case "as/2":
			eachIndicator(args[0], visit)
		case "//2", "///2":
			named := keyOf(args[0])
			if qualified, ok := term.Match(args[0], term.Colon, 2); ok {
				named = keyOf(qualified[1])
			}
			if arity, ok := args[1].(term.Int); ok && k.name == term.Slash {
				visit(key{named.name, int(arity)})
			} else if ok {
				visit(key{named.name, int(arity) + 2})
			}
		default:
			if callable {
				visit(k)
			}
		}
	})
}

// operatorsOf returns what op(Priority, Type, Names) defines, if t is that and is well formed.
func operatorsOf(t term.Term) (operators []syntax.Operator) {
	args, ok := term.Match(t, term.NewAtom("op"), 3)
	if !ok {
		return nil
	}
	priority, isInt := args[0].(term.Int)
	specifier, known := syntax.ParseSpecifier(keyOf(args[1]).name.String())
	eachItem(args[2], func(name term.Term) {
		if qualified, ok := term.Match(name, term.Colon, 2); ok {
			name = qualified[1]
		}
		if name, ok := name.(term.Atom); ok && isInt && known && priority >= 0 && priority <= syntax.MaxPriority &&
			name != term.Comma {
			operators = append(operators, syntax.Operator{Name: name, Priority: int(priority), Specifier: specifier})
		}
	})
	return operators
}

func define(in *module, operators []syntax.Operator) {
	for _, op := range operators {
		in.syntax().Define(op)
	}
}

func (c *Checker) setFlag(r *reading, flag, value string) {
	switch quotes := syntax.Quotes(value); {
	case flag == "unknown":
		c.tolerant = c.tolerant || value != "error"
	case !slices.Contains([]syntax.Quotes{syntax.AsAtom, syntax.AsChars, syntax.AsCodes, syntax.AsString}, quotes):
	case flag == "double_quotes":
		r.into.syntax().DoubleQuotes = quotes
	case flag == "back_quotes":
		r.into.syntax().BackQuotes = quotes
	}
}

func (c *Checker) beginModule(r *reading, name, exports term.Term) {
	m := c.module(keyOf(name).name)
	if r.module, r.into = m, m; m != c.user {
		m.dialect = c.user.dialect.Nest()
	}
	eachItem(exports, func(item term.Term) {
		if operators := operatorsOf(item); operators != nil {
			m.operators = append(m.operators, operators...)
		} else {
			eachIndicator(item, func(k key) { m.exports = append(m.exports, export{k, k, m}) })
		}
	})
	define(m, m.operators)
}

// loadAll reads the files of a directive, and imports what the list asks for, or everything if it is nil.
func (c *Checker) loadAll(r *reading, specs phrase, list term.Term, reexport bool) {
	eachItem(specs.term, func(spec term.Term) {
		var from *module
		name := r.into.syntax().Format(spec, syntax.Plain)
		library, isLibrary := term.Match(spec, term.NewAtom("library"), 1)
		switch {
		case isLibrary:
			from = c.libraryModule(r, specs, r.into.syntax().Format(library[0], syntax.Plain), list)
		case c.m.Sandbox || name == "user" || !term.IsAtomic(spec) && keyOf(spec) != key{term.Slash, 2}:
			c.open = true
		case locate(name, filepath.Dir(r.name)) == "":
			if c.open = true; r.judged() {
				c.refuse(r.file, specs.layout, "missing_file", "cannot find the file "+syntax.QuoteAtom(name), "")
			}
		default:
			f := c.file(locate(name, filepath.Dir(r.name)))
			c.read(f, r.into)
			from = f.module
		}
		if from != nil {
			if imported, operators := c.importFrom(from, r.into, list); reexport {
				r.into.exports, r.into.operators = append(r.into.exports, imported...), append(r.into.operators, operators...)
			}
		}
	})
}

// importFrom makes exports visible in a module. list is as for use_module/2, or nil for all.
func (c *Checker) importFrom(from, into *module, list term.Term) (imported []export, operators []syntax.Operator) {
	excepted, except := term.Match(list, term.NewAtom("except"), 1)
	if term.Is(list, term.NewAtom("all")) {
		list = nil
	} else if except {
		list = excepted[0]
	}
	all, listed, renamed := list == nil || except, map[key]bool{}, map[key]term.Atom{}
	if all {
		operators = from.operators
	}
	if list != nil {
		eachItem(list, func(item term.Term) {
			if keyOf(item).String() == "op/3" && !except {
				operators = from.operators
			}
			eachIndicator(item, func(k key) {
				if as, ok := term.Match(item, term.NewAtom("as"), 2); ok {
					renamed[k] = keyOf(as[1]).name
				}
				listed[k] = true
			})
		})
	}
	for _, e := range from.exports {
		if name, ok := renamed[e.as]; ok {
			e.as.name = name
		} else if listed[e.as] == all {
			continue
		}
		if passed, ok := from.imports[e.original]; ok && e.from == from && from.own[e.original] == nil {
			e.original, e.from = passed.original, passed.from
		}
		into.imports[e.as], imported = e, append(imported, e)
	}
	define(into, operators)
	return imported, operators
}

// libraryModule returns what importing a library brings. Of a standard one, which is there anyway, that is only the
// new names in list.
func (c *Checker) libraryModule(r *reading, at phrase, name string, list term.Term) *module {
	m := newModule(term.NewAtom(name), nil)
	switch scope := c.m.LibraryModule(strings.TrimPrefix(name, "clp/")); {
	case scope != nil:
		return c.module(scope.Name)
	case !machine.IsStandardLibrary(name):
		if c.open, c.lost, r.unreadable = true, true, true; r.judged() {
			c.refuse(r.file, at.layout, "missing_file", message.Lacks("library("+name+")"), "")
		}
	case list != nil:
		term.Walk(list, func(item term.Term) bool {
			if _, renames := term.Match(item, term.NewAtom("as"), 2); renames {
				eachIndicator(item, m.provide)
			}
			return true
		})
	}
	return m
}
