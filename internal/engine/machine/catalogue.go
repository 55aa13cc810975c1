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
	m      *Machine
	lib    *Library
	modes  []string     // of the predicates in its Prolog
	scope  *Scope       // for those; nil stands for a new one
	file   *LibraryFile // nil until one of them is made
	hashes []byte       // the nameHash of each declaration, so that a search need not visit them all
}

// at returns declaration i. The builtins come first.
func (s *section) at(i int) Declaration {
	if i < len(s.lib.Builtins) {
		return Declaration{Modes: s.modeLine(i), Builtin: &s.lib.Builtins[i]}
	}
	if s.file == nil {
		s.file = s.m.newLibraryFile(s.lib, s.scope)
	}
	return Declaration{Modes: s.modeLine(i), File: s.file}
}

func (s *section) modeLine(i int) string {
	if builtins := s.lib.Builtins; i < len(builtins) {
		return builtins[i].Modes
	}
	return s.modes[i-len(s.lib.Builtins)]
}

func (s *section) declarations(yield func(Declaration) bool) {
	for i := range s.size() {
		if !yield(s.at(i)) {
			return
		}
	}
}

func (s *section) size() int { return len(s.lib.Builtins) + len(s.modes) }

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
	modes := make([]string, 0, 64) // on the stack
	for line := range lib.ModeLines {
		modes = append(modes, line)
	}
	return section{m: m, lib: lib, scope: scope, modes: append([]string(nil), modes...)}
}

func (m *Machine) newLibraryFile(lib *Library, scope *Scope) *LibraryFile {
	if scope == nil {
		scope = m.NewScope(strings.TrimSuffix(lib.File, ".pl"), lib.Origin)
	}
	loaded := false
	return &LibraryFile{Scope: scope, Load: func() {
		if !loaded {
			loaded = true
			m.LoadLibrary(scope, lib)
		}
	}}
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
	for i := range s.size() {
		_, _, ok := parseModes(s.modeLine(i))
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
	p := &Proc{
		Name: sig.Name, Arity: sig.Arity, goals: sig.goals, inputs: sig.inputs,
		defined: true, Builtin: d.Builtin,
	}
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
	return ok && rest != "" && endsName(rest[0])
}

// LibraryProcs lists the library's public predicates, by name and arity.
func (m *Machine) LibraryProcs() []*Proc {
	m.makeAll()
	return sortedProcs(m.library)
}

func (c *catalogue) makeAll() {
	for n := range slices.Backward(c.waiting) {
		s := &c.waiting[n]
		for i := s.size() - 1; i >= 0; i-- {
			c.makeProc(s.at(i))
		}
	}
	c.waiting = nil
}

// makeNamed makes the predicates of that name, the last declared first.
func (c *catalogue) makeNamed(name string) {
	hash := nameHash(name)
	for n := range slices.Backward(c.waiting) {
		s := &c.waiting[n]
		if s.hashes == nil {
			s.hashes = make([]byte, s.size())
			for i := range s.hashes {
				s.hashes[i] = nameHash(s.modeLine(i))
			}
		}
		first := bytes.IndexByte(s.hashes, hash)
		if first < 0 {
			continue
		}
		for i := len(s.hashes) - 1; i >= first; i-- {
			if s.hashes[i] == hash && declares(s.modeLine(i), name) {
				c.makeProc(s.at(i))
			}
		}
	}
}

// nameHash sums up the start of a name. It gives the same for a mode line that declares the name.
func nameHash(text string) (hash byte) {
	const enough = 4
	text = strings.TrimPrefix(text, "'")
	for i := 0; i < len(text) && i < enough && !endsName(text[i]); i++ {
		hash = 31*hash + text[i]
	}
	return hash
}

func endsName(b byte) bool {
	switch b {
	case '(', ' ', '\'', '/':
		return true
	}
	return false
}

// makeProc makes the predicate, unless a later declaration has.
func (c *catalogue) makeProc(d Declaration) {
	sig, _ := ParseModes(d.Modes)
	if k := keyOf(sig.Name, sig.Arity); c.library[k] == nil {
		c.library[k] = d.proc(sig)
	}
}
