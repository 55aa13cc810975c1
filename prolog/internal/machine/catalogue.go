package machine

import (
	"slices"
	"strings"

	"chessprolog/prolog/internal/term"
)

// catalogue holds the library's public predicates. A short run uses a few dozen
// of the thousand, and making them all would be a tenth of its time, so each
// waits as a Declaration until its name is first looked up.
type catalogue struct {
	library map[key]*Proc
	waiting []Declaration
	scans   int
	// Classify, if set, gives the Class of each predicate given to Defer.
	Classify func(name string, arity int) Class
}

// Declaration is a mode line, and either the builtin or the file that it belongs to.
type Declaration struct {
	Modes   string
	Builtin *Builtin
	File    *LibraryFile
}

// LibraryFile is Prolog that is read on first use. Load adds its clauses to Scope.
type LibraryFile struct {
	Scope *Scope
	Load  func()
}

// Declare appends what lib declares. It reads only the mode lines of its Prolog: the rest waits until a predicate is
// first used, and then goes into scope, or into a new one if that is nil.
func (m *Machine) Declare(all []Declaration, lib *Library, scope *Scope) []Declaration {
	for i := range lib.Builtins {
		all = append(all, Declaration{Modes: lib.Builtins[i].Modes, Builtin: &lib.Builtins[i]})
	}
	if lib.Source == "" {
		return all
	}
	if scope == nil {
		scope = m.NewScope(strings.TrimSuffix(lib.File, ".pl"), lib.Origin)
	}
	loaded := false
	file := &LibraryFile{Scope: scope, Load: func() {
		if !loaded {
			loaded = true
			m.LoadLibrary(scope, lib)
		}
	}}
	for modes := range lib.ModeLines {
		all = append(all, Declaration{Modes: modes, File: file})
	}
	return all
}

// ModeLines yields what follows each %! at the start of a line of the source.
func (lib *Library) ModeLines(yield func(string) bool) {
	text := lib.Source
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '!') // far rarer than a new line, and start-up reads every library
		if next < 0 {
			return
		}
		if at += next; text[:at] == "%" || strings.HasSuffix(text[:at], "\n%") {
			if line, _, _ := strings.Cut(text[at+1:], "\n"); !yield(strings.TrimSpace(line)) {
				return
			}
		}
	}
}

// Defer adds the standard library, whose mode lines are known to be well formed. Define overrides it.
func (m *Machine) Defer(standard []Declaration) { m.waiting = standard }

// Define adds a predicate to the library. It reports false if the mode line is malformed.
func (m *Machine) Define(d Declaration) bool {
	sig, ok := ParseModes(d.Modes)
	if !ok {
		return false
	}
	p, k := d.proc(sig), keyOf(sig.Name, sig.Arity)
	m.library[k] = p
	for _, s := range m.scopes {
		if old := s.procs[k]; old != nil {
			old.link()
		}
	}
	return true
}

func (d Declaration) proc(sig Signature) *Proc {
	p := &Proc{Name: sig.Name, Arity: sig.Arity, goals: sig.goals, inputs: sig.inputs, defined: true, Builtin: d.Builtin}
	p.target = p
	switch {
	case d.File != nil:
		p.Scope, p.load, p.run = d.File.Scope, d.File.Load, runAutoload
	case d.Builtin.Control != nil:
		p.run = runControl
	case sig.nondet:
		p.run = runNondet
	default:
		p.run, p.Inline = runDet, true
	}
	return p
}

func runAutoload(m *Machine, p *Proc) *Step {
	p.Load()
	return p.run(m, p)
}

// LibraryProc returns one of the library's public predicates, or nil.
func (m *Machine) LibraryProc(name term.Atom, arity int) *Proc {
	const mostScans = 200 // past this, making them all is the cheaper way
	k := keyOf(name, arity)
	if p := m.library[k]; p != nil || m.waiting == nil {
		return p
	}
	if m.scans++; m.scans > mostScans {
		m.admitAll()
		return m.library[k]
	}
	text := name.String()
	for i := len(m.waiting) - 1; i >= 0 && text != ""; i-- {
		if modes := m.waiting[i].Modes; (modes[0] == text[0] || modes[0] == '\'') && declares(modes, text) {
			m.admit(m.waiting[i])
		}
	}
	return m.library[k]
}

// declares reports whether a mode line may be about name.
func declares(modes, name string) bool {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(modes, "'"), name)
	return ok && rest != "" && strings.IndexByte("( '/", rest[0]) >= 0
}

// LibraryProcs lists the library's public predicates, by name and arity.
func (m *Machine) LibraryProcs() []*Proc {
	m.admitAll()
	return sortedProcs(m.library)
}

func (c *catalogue) admitAll() {
	for _, d := range slices.Backward(c.waiting) {
		c.admit(d)
	}
	c.waiting = nil
}

// admit makes the predicate, unless a later declaration has.
func (c *catalogue) admit(d Declaration) {
	sig, _ := ParseModes(d.Modes)
	if k := keyOf(sig.Name, sig.Arity); c.library[k] == nil {
		p := d.proc(sig)
		if c.library[k] = p; c.Classify != nil {
			p.Class = c.Classify(sig.Name.String(), sig.Arity)
		}
	}
}
