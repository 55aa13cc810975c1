package tabling

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// table holds the answers of one call, and of every call that differs from it only in the names of its variables.
type table struct {
	term.Opaque
	of       *predicate
	key      string
	answers  []answer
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

// answer has a template for each variable of the call: first the plain ones, and then each argument that has a mode.
type answer struct {
	values []term.Term
	time   int64 // an answer follows from earlier ones only
	vars   int32
	// replaced is true if a mode has since found a better one, and proved while a debugger has been shown its proof.
	replaced, proved bool
}

// consumer is a suspended call, which waits for the answers of a table.
type consumer struct {
	of    *table
	goals *machine.Suspension
	next  int // the first answer that it has not had
	ready bool
}

// unify gives the variables of a call the values of a.
func (a *answer) unify(m *machine.Machine, vars []term.Term) bool {
	var slots []term.Term
	if a.vars > 0 {
		slots = make([]term.Term, a.vars)
	}
	for i, value := range a.values {
		if !m.Unify(vars[i], m.Instantiate(value, slots)) {
			return false
		}
	}
	return true
}

// addAnswer stores the present values of the variables of the call, unless the table has them, and reports whether it does.
func (s *state) addAnswer(t *table, values []term.Term) bool {
	plain := len(values)
	for _, mode := range t.of.modes {
		if mode != nil {
			plain--
		}
	}
	s.keys.write(values[:plain])
	at, known := t.known[string(s.keys.key)]
	if t.known == nil && len(t.answers) > 0 && t.firstKey == string(s.keys.key) {
		at, known = len(t.answers)-1, true
	}
	if known && plain == len(values) {
		return false
	}
	key := string(s.keys.key)
	if known {
		if values = s.join(t, &t.answers[at], values, plain); values == nil {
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
	t.answers = append(t.answers, s.newAnswer(values))
	return true
}

func (s *state) newAnswer(values []term.Term) answer {
	a := answer{values: make([]term.Term, len(values)), time: s.clock}
	for i, value := range values {
		if a.values[i] = term.Deref(value); !term.IsAtomic(value) {
			template, vars := term.Template(term.New(term.Curly, values...))
			for _, v := range vars {
				s.keys.write([]term.Term{v}) // refuses one with attributes
			}
			a.values, a.vars = template.(*term.Struct).Args, int32(len(vars))
			break
		}
	}
	return a
}

// join applies the modes to an old answer and a new one. It returns nil if the old one stands.
func (s *state) join(t *table, old *answer, fresh []term.Term, plain int) []term.Term {
	m := s.m
	slots := make([]term.Term, old.vars)
	for i, template := range old.values[:plain] {
		if old.vars > 0 {
			m.UnifyTemplate(template, slots, fresh[i])
		}
	}
	var joined []term.Term
	i := plain
	for _, mode := range t.of.modes {
		if mode == nil {
			continue
		}
		before := m.Instantiate(old.values[i], slots)
		after := mode(m, before, term.Deref(fresh[i]))
		if after == nil {
			return nil
		}
		if joined == nil && after != before && !m.Variant(after, before) {
			joined = make([]term.Term, len(fresh))
			for j := range joined {
				joined[j] = m.Instantiate(old.values[j], slots)
			}
		}
		if joined != nil {
			joined[i] = after
		}
		i++
	}
	return joined
}
