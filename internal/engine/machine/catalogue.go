package machine

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"chessprolog/internal/engine/term"
)

// catalogue holds the library's public predicates. A short run uses a few dozen
// of the thousand, and making them all would be a tenth of its time, so each
// waits, as a mode line, until its name is first looked up.
type catalogue struct {
	library map[key]*Proc
	waiting []section // of two declarations of a predicate, the later counts
	scans   int
}

// section is what one Library declares.
type section struct {
	builtins []Builtin
	modes    []string // of the predicates in file
	file     *LibraryFile
	initials []byte // of the name in each declaration, so that a search need not visit them all
}

// at returns declaration i. The builtins come first.
func (s *section) at(i int) Declaration {
	if i < len(s.builtins) {
		return Declaration{Modes: s.builtins[i].Modes, Builtin: &s.builtins[i]}
	}
	return Declaration{Modes: s.modes[i-len(s.builtins)], File: s.file}
}

func (s *section) declarations(yield func(Declaration) bool) {
	for i := range s.size() {
		if !yield(s.at(i)) {
			return
		}
	}
}

func (s *section) size() int { return len(s.builtins) + len(s.modes) }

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

// Declare yields what lib declares. Its Prolog goes into scope when a predicate is first used.
func (m *Machine) Declare(lib *Library, scope *Scope) iter.Seq[Declaration] {
	return new(m.newSection(lib, scope)).declarations
}

// newSection reads only the mode lines of the Prolog of lib. A nil scope stands for a new one.
func (m *Machine) newSection(lib *Library, scope *Scope) section {
	if lib.Source == "" {
		return section{builtins: lib.Builtins}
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
	modes := make([]string, 0, 64) // on the stack
	for line := range lib.ModeLines {
		modes = append(modes, line)
	}
	return section{builtins: lib.Builtins, modes: append([]string(nil), modes...), file: file}
}

// ModeLines yields what follows each %! at the start of a line of the source.
func (lib *Library) ModeLines(yield func(string) bool) {
	text := lib.Source
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '!') // far rarer than a new line, and start-up reads every library
		if next < 0 {
			return
		}
		at += next
		if before := text[:at]; before == "%" || strings.HasSuffix(before, "\n%") {
			if line, _, _ := strings.Cut(text[at+1:], "\n"); !yield(strings.TrimSpace(line)) {
				return
			}
		}
	}
}

// Defer adds the standard library, whose mode lines are known to be well formed. Install and Define override it.
func (m *Machine) Defer(standard []Library) {
	const room = 8 // for Install
	m.waiting = make([]section, 0, len(standard)+room)
	for i := range standard {
		if standard[i].Module == "" {
			m.waiting = append(m.waiting, m.newSection(&standard[i], nil))
		}
	}
}

// Install adds a library. It stops at a malformed mode line, and returns that.
func (m *Machine) Install(lib *Library) (malformed string, ok bool) {
	s := m.newSection(lib, nil)
	mayWait := m.waiting != nil && m.scans == 0 && len(m.library) == 0 // no name has a meaning that must change
	for d := range s.declarations {
		_, _, ok := parseModes(d.Modes)
		mayWait = mayWait && ok
	}
	if mayWait {
		m.waiting = append(m.waiting, s)
		return "", true
	}
	for d := range s.declarations {
		if !m.Define(d) {
			return d.Modes, false
		}
	}
	return "", true
}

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
	p.target, p.modes = p, d.Modes
	if d.Builtin != nil {
		p.Traits = d.Builtin.Traits
	}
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
	m.scans++
	if m.scans > mostScans {
		m.makeAll()
		return m.library[k]
	}
	if text := name.String(); text != "" {
		m.makeNamed(text)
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
	m.makeAll()
	return sortedProcs(m.library)
}

func (c *catalogue) makeAll() {
	for _, s := range slices.Backward(c.waiting) {
		for i := s.size() - 1; i >= 0; i-- {
			c.makeProc(s.at(i))
		}
	}
	c.waiting = nil
}

// makeNamed makes the predicates of that name, the last declared first.
func (c *catalogue) makeNamed(name string) {
	for n := len(c.waiting) - 1; n >= 0; n-- {
		s := &c.waiting[n]
		if s.initials == nil {
			s.initials = make([]byte, 0, s.size())
			for d := range s.declarations {
				s.initials = append(s.initials, strings.TrimPrefix(d.Modes, "'")[0])
			}
		}
		for i := len(s.initials); ; {
			i = bytes.LastIndexByte(s.initials[:i], name[0])
			if i < 0 {
				break
			}
			if d := s.at(i); declares(d.Modes, name) {
				c.makeProc(d)
			}
		}
	}
}

// makeProc makes the predicate, unless a later declaration has.
func (c *catalogue) makeProc(d Declaration) {
	sig, _ := ParseModes(d.Modes)
	if k := keyOf(sig.Name, sig.Arity); c.library[k] == nil {
		c.library[k] = d.proc(sig)
	}
}
