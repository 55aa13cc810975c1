package machine

// DatabaseWatcher hears what a program reads of its dynamic predicates, and what it changes.
// Incremental tables need that.
type DatabaseWatcher interface {
	// Read comes before the clauses of the dynamic predicate p are looked up for args.
	Read(p *Proc, args []Term)
	// Changed comes after c is added or erased.
	Changed(c *Clause)
}

// Watch sets the machine's one watcher.
func (m *Machine) Watch(w DatabaseWatcher) {
	m.watcher = w
	for _, s := range m.scopes {
		for _, p := range s.procs {
			if p.Dynamic {
				p.switches = nil // a call that goes by those is not heard
			}
		}
	}
}

// isWatched reports whether each use of the clauses of p must go through NoteRead.
func (m *Machine) isWatched(p *Proc) bool { return m.watcher != nil && p.Dynamic }

// NoteRead tells the watcher of a call of p, or of clause/2 on it.
func (m *Machine) NoteRead(p *Proc, args []Term) {
	if m.isWatched(p) {
		m.watcher.Read(p, args)
	}
}

func (m *Machine) noteChange(c *Clause) {
	if m.watcher != nil {
		m.watcher.Changed(c)
	}
}
