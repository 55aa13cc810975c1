package lint

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
	"chessprolog/internal/text"
)

// file is a text that has been read.
type file struct {
	name, path, text string
	lines            []int // where each starts in text; made on first use
	named            bool  // it is to be judged, and not only read for its definitions
	started          bool
	module           *module // the one that it declares, or nil
}

// reading is the state of one pass through one file.
type reading struct {
	*file
	into       *module
	depth      int // of :- if
	previous   *predicate
	apart      map[*predicate]bool
	off        map[string]bool // the warnings that style_check/1 has turned off
	inTests    bool
	unreadable bool // it needs the operators of a library that is missing
}

// ReadFiles reads files, whose extension may be left out, and those that they load.
func (c *Checker) ReadFiles(names ...string) {
	for _, name := range names {
		found := locate(name, "")
		if found == "" {
			panic(term.ExistenceError("source_sink", term.NewAtom(name)))
		}
		c.file(found).named = true
	}
	for _, f := range slices.Clone(c.files) {
		c.load(f, c.user)
	}
}

// ReadText is ReadFiles for a text that need not be in a file.
func (c *Checker) ReadText(name, source string) {
	f := &file{name: name, path: absolute(name), text: text.Decode([]byte(source)), named: true}
	c.files = append(c.files, f)
	c.load(f, c.user)
}

// locate returns the file that name means in a file of that folder, or "".
func locate(name, folder string) string {
	bases := []string{name}
	if !filepath.IsAbs(name) && folder != "" {
		bases = []string{filepath.Join(folder, name), name}
	}
	for _, base := range bases {
		for _, try := range []string{base + ".pl", base + ".prolog", base} {
			if info, err := os.Stat(try); err == nil && !info.IsDir() {
				return try
			}
		}
	}
	return ""
}

func absolute(name string) string {
	if path, err := filepath.Abs(name); err == nil {
		return path
	}
	return name
}

// file returns the text of a file that exists, and fetches it only once.
func (c *Checker) file(name string) *file {
	path := absolute(name)
	if i := slices.IndexFunc(c.files, func(f *file) bool { return f.path == path }); i >= 0 {
		return c.files[i]
	}
	var data []byte
	in, err := os.Open(name)
	if err == nil {
		defer in.Close()
		data, err = io.ReadAll(io.LimitReader(in, loader.MaxFileSize+1))
	}
	if err != nil {
		panic(term.PermissionError("open", "source_sink", term.NewAtom(name)).Because(fmt.Sprint(errors.Unwrap(err))))
	}
	if len(data) > loader.MaxFileSize {
		panic(term.ResourceError("file_size").Because(fmt.Sprintf("%s is larger than the limit of %d MB", name,
			loader.MaxFileSize>>20)))
	}
	f := &file{name: name, path: path, text: text.Decode(data)}
	c.files = append(c.files, f)
	return f
}

// load reads f, unless that has been done, and imports what it exports.
func (c *Checker) load(f *file, into *module) {
	c.read(f, into)
	if f.module != nil {
		c.importFrom(f.module, into, nil)
	}
}

func (c *Checker) read(f *file, into *module) {
	if f.started {
		return
	}
	f.started = true
	c.report.Remember(f.name, f.text)
	r := &reading{file: f, into: into, apart: map[*predicate]bool{}, off: map[string]bool{}}
	for src := syntax.LimitedText(f.text, c.m); ; {
		c.m.Poll()
		sentence, err := r.into.syntax().Read(src, &c.m.Store)
		var fault *syntax.Error
		switch {
		case errors.As(err, &fault):
			c.open, c.lost = true, true
			if r.depth == 0 && !r.unreadable {
				c.add(f, "syntax", message.Syntax(f.name, fault), nil)
			}
			if fault.Overran {
				syntax.Rewind(src, fault.Pos.Line)
			}
		case err != nil || term.Is(sentence.Term, term.EndOfFile):
			return
		default:
			c.accept(r, sentence)
		}
	}
}

func (r *reading) judged() bool { return r.named && r.depth == 0 }

func (c *Checker) accept(r *reading, s *syntax.Sentence) {
	whole := phrase{s.Term, s.Layout}
	cl := &clause{file: r.file, module: r.into, names: s.Names, conditional: r.depth > 0}
	if s.Doubt != nil && r.judged() {
		msg := message.Syntax(r.name, s.Doubt)
		if msg.Warning = !whole.is(term.Colon, 2); msg.Warning {
			msg.Text = s.Doubt.Message
		}
		c.add(r.file, "syntax", msg, nil)
		c.open, c.lost = true, true
		return
	}
	c.noteChanges(s.Term)
	if k := keyOf(s.Term).String(); k == ":-/1" || k == "?-/1" {
		cl.body = whole.arg(0)
		for _, goal := range cl.body.conjuncts() {
			c.obey(r, goal)
		}
		c.clauses = append(c.clauses, cl)
		return
	}
	if r.judged() && !r.off["singleton"] {
		if msg, ok := c.report.Singletons(r.name, s); ok {
			c.add(r.file, "singleton", msg, nil)
		}
	}
	owner := c.split(cl, whole)
	if k := keyOf(cl.head.term); c.admits(r, s, cl) {
		if r.inTests && (k.String() == "test/1" || k.String() == "test/2") {
			cl.mayFail = k.arity == 2 && expectsTrouble(cl.head.arg(1).term)
		} else {
			c.store(r, s, c.predicate(owner, k), cl)
		}
		if !term.Is(cl.body.term, term.True) {
			c.clauses = append(c.clauses, cl)
		}
	}
}

// split gives cl its head and its body, and returns the module that the head belongs to.
func (c *Checker) split(cl *clause, whole phrase) (owner *module) {
	cl.module, whole = c.unqualify(cl.module, whole)
	cl.head, cl.body = whole, phrase{term.True, whole.layout}
	neck := keyOf(whole.term).String()
	if neck == ":-/2" || neck == "-->/2" || neck == "=>/2" {
		cl.head, cl.body, cl.grammar, cl.matches = whole.arg(0), whole.arg(1), neck == "-->/2", neck == "=>/2"
	}
	switch hasMore := cl.head.is(term.Comma, 2); {
	case cl.matches && hasMore:
		cl.head, cl.body = cl.head.arg(0), join(term.Comma, cl.head.arg(1),
			join(term.Comma, phrase{term.Cut, cl.body.layout}, cl.body))
	case cl.matches:
		cl.body = join(term.Comma, phrase{term.Cut, cl.body.layout}, cl.body)
	case cl.grammar && hasMore: // what is pushed back makes the rest of the list unknown
		cl.head, cl.body = cl.head.arg(0), join(term.Comma, cl.body, phrase{c.m.NewVar(), cl.body.layout})
	}
	owner, cl.head = c.unqualify(cl.module, cl.head)
	if name, args, ok := term.Callable(cl.head.term); ok && cl.grammar {
		in, out := c.newList(cl), c.newList(cl)
		cl.head.term, cl.body = term.New(name, append(slices.Clone(args), in, out)...), c.translate(cl, cl.body, in, out)
	}
	return owner
}

func (c *Checker) unqualify(m *module, p phrase) (*module, phrase) {
	for p.is(term.Colon, 2) {
		name, ok := p.arg(0).term.(term.Atom)
		if !ok {
			break
		}
		m, p = c.module(name), p.arg(1)
	}
	return m, p
}

// admits reports whether the loader would take the clause, and says why not.
func (c *Checker) admits(r *reading, s *syntax.Sentence, cl *clause) bool {
	var fault *term.Exception
	name, args, callable := term.Callable(cl.head.term)
	if !callable {
		fault = term.TypeError("callable", cl.head.term)
	} else if p := c.library(key{name, len(args)}); p != nil && p.Traits.Has(machine.ISO) {
		fault = term.PermissionError("modify", "static_procedure", p.Indicator())
	}
	if fault != nil && r.judged() && !c.rewrites {
		_, text, hint := c.report.Words(term.Make("error", fault.Formal, c.m.NewVar()))
		c.refuse(r.file, cl.head.layout, "clause", text, cmp.Or(c.report.CutOff(r.name, s), hint))
	}
	return fault == nil
}

func (c *Checker) store(r *reading, s *syntax.Sentence, p *predicate, cl *clause) {
	if name := p.name.String(); name == "term_expansion" || name == "goal_expansion" {
		c.rewrites = true
	}
	last := len(p.clauses) - 1
	if last >= 0 && p.clauses[last].file == r.file && p != r.previous && !p.discontiguous && !p.dynamic && !r.apart[p] &&
		r.judged() && !p.clauses[last].conditional && !r.off["discontiguous"] && !c.rewrites {
		r.apart[p] = true
		c.add(r.file, "discontiguous", c.report.Apart(r.name, s, p.named().String(), p.clauses[0].head.layout.Pos.Line),
			cl.head.layout)
	}
	p.clauses, r.previous = append(p.clauses, cl), p
}

// expectsTrouble reports whether a test's options let its body fail or throw.
func expectsTrouble(options term.Term) bool {
	items := []term.Term{options}
	if term.IsList(options) {
		items = term.MustList(options)
	}
	return slices.ContainsFunc(items, func(option term.Term) bool {
		return slices.Contains([]string{"fail", "false", "throws", "error", "blocked", "fixme", "all", "set"},
			keyOf(option).name.String())
	})
}

// noteChanges looks anywhere in t for goals that change the program, or that ask what it has.
func (c *Checker) noteChanges(t term.Term) {
	isDirective := keyOf(t) == key{term.Neck, 1} && keyOf(t.(*term.Struct).Args[0]).name.String() != "initialization"
	term.Walk(t, func(t term.Term) bool {
		name, args, _ := term.Callable(t)
		switch name.String() {
		case "assert", "asserta", "assertz":
			if len(args) == 0 { // it is handed to maplist/2 or the like
				c.open = true
				break
			}
			fallthrough
		case "retract", "retractall", "predicate_property":
			if len(args) > 0 {
				c.noteChanging(args[0])
			}
		case "consult", "ensure_loaded", "load_files":
			c.open = c.open || !isDirective
		case "dynamic", "abolish", "current_predicate", "thread_local":
			for _, arg := range args {
				eachIndicator(arg, func(k key) { c.changing[k] = true })
			}
		}
		return true
	})
}

func (c *Checker) noteChanging(clause term.Term) {
	switch k := keyOf(clause); {
	case term.IsVar(clause):
		c.open = true
	case k == key{term.Neck, 2}:
		c.noteChanging(clause.(*term.Struct).Args[0])
	case k == key{term.Colon, 2}:
		c.noteChanging(clause.(*term.Struct).Args[1])
	default:
		c.changing[k] = true
	}
}
