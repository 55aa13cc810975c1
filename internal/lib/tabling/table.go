package tabling

import (
	"slices"

	"chessprolog/internal/engine/term"
)

// table holds the answers of one call, and of every call that differs from it only in the names of its variables.
type table struct {
	term.Opaque
	of       *predicate
	key      packed
	answers  []answer
	source   *source // nil unless it is incremental
	complete bool
	// explained is true while a debugger has been shown why there is no answer.
	explained bool
	*filling
}

// filling is what a table needs only until it is complete.
type filling struct {
	position  int            // in state.open
	known     map[string]int // the answer with each key, once there is a second; firstKey is that of the first
	firstKey  string
	consumers []*consumer
	fault     *term.Exception // why answers may be missing
	// cutTo, while the clauses of a call with no variables run, is the height that its one answer cuts back to.
	cutTo int
}

func (t *table) String() string { return "<table>" }

// forget makes the next call fill a new table. Callers that are taking the answers of t still get them all.
func (t *table) forget() {
	delete(t.of.tables, t.key.text)
	if t.source != nil {
		t.source.table = nil
	}
}

// answer has a value for each variable of the call: first the plain ones, and then each argument that has a mode.
type answer struct {
	// If every value is atomic, the text is empty and the parts are the values.
	packed
	time int64 // an answer follows from earlier ones only
	// replaced is true if a mode has since found a better one, and proved while a debugger has been shown its proof.
	replaced, proved bool
}

func (s *state) valuesOf(a *answer) []term.Term {
	if a.text == "" {
		return a.parts
	}
	return s.unpack(a.packed)
}

// unify gives the variables of a call the values of a.
func (s *state) unify(a *answer, vars []term.Term) bool {
	for i, value := range s.valuesOf(a) {
		if !s.m.Unify(vars[i], value) {
			return false
		}
	}
	return true
}

// addAnswer stores the present values of the variables of the call, and reports whether that changed the table.
func (s *state) addAnswer(t *table, values []term.Term) bool {
	plain := len(values) - t.of.moded
	s.packer.packPlain(values[:plain])
	at, known := t.find(s.packer.text)
	if known && t.of.moded == 0 {
		return false
	}
	key := string(s.packer.text)
	if known {
		values = s.join(t, &t.answers[at], values, plain)
		if values == nil {
			return false
		}
		t.answers[at].replaced = true
	}
	switch {
	case t.known != nil:
		t.known[key] = len(t.answers)
	case known || len(t.answers) == 0:
		t.firstKey = key
	default:
		t.known = map[string]int{t.firstKey: len(t.answers) - 1, key: len(t.answers)}
	}
	s.clock++
	t.answers = append(t.answers, answer{packed: s.packAnswer(t, key, values), time: s.clock})
	return true
}

// find returns the index of the answer with that key.
func (t *table) find(key []byte) (at int, known bool) {
	if t.known == nil {
		return len(t.answers) - 1, len(t.answers) > 0 && t.firstKey == string(key)
	}
	at, known = t.known[string(key)]
	return at, known
}

func (s *state) packAnswer(t *table, key string, values []term.Term) packed {
	isAtomic := !slices.ContainsFunc(values, func(value term.Term) bool { return !term.IsAtomic(value) })
	switch {
	case isAtomic:
		parts := make([]term.Term, len(values))
		for i, value := range values {
			parts[i] = term.Deref(value)
		}
		return packed{parts: parts}
	case t.of.moded == 0: // the key is the whole answer, and the packer still has its parts
		return packed{key, append([]term.Term(nil), s.packer.parts...)}
	}
	s.packer.packPlain(values)
	return s.packer.result()
}

// join applies the modes to an old answer and a new one. It returns nil if the old one stands.
func (s *state) join(t *table, old *answer, fresh []term.Term, plain int) (joined []term.Term) {
	m, values := s.m, s.valuesOf(old)
	if old.text != "" { // the two answers must share the variables of their plain values
		m.Unify(term.List(values[:plain]...), term.List(fresh[:plain]...))
	}
	i := plain
	for _, mode := range t.of.modes {
		if mode == nil {
			continue
		}
		before := values[i]
		after := mode(m, before, term.Deref(fresh[i]))
		if after == nil {
			return nil
		}
		if joined == nil && after != before && !m.Variant(after, before) {
			joined = slices.Clone(values)
		}
		if joined != nil {
			joined[i] = after
		}
		i++
	}
	return joined
}
