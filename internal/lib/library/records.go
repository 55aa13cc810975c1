package library

import (
	"fmt"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var recordBuiltins = []machine.Builtin{
	{
		Modes:   "recordz(+Key, +Term) is det",
		Doc:     "Keeps a copy of Term after the others under Key.",
		Example: "recordz(move, e4), recordz(move, e5), recorded(move, X)",
		Output:  "X = e4",
		Func:    recordLast,
	},
	{
		Modes:   "recordz(+Key, +Term, -Reference) is det",
		Doc:     "As recordz/2, with a Reference for erase/1.",
		Example: "recordz(move, e4, _R), instance(_R, X)",
		Output:  "X = e4",
		Func:    recordLast,
	},
	{
		Modes:   "recorda(+Key, +Term) is det",
		Doc:     "Keeps a copy of Term before the others under Key.",
		Example: "recorda(move, e4), recorda(move, e5), recorded(move, X)",
		Output:  "X = e5",
		Func:    recordFirst,
	},
	{
		Modes:   "recorda(+Key, +Term, -Reference) is det",
		Doc:     "As recorda/2, with a Reference for erase/1.",
		Example: "recorda(move, e4, _R), instance(_R, X)",
		Output:  "X = e4",
		Func:    recordFirst,
	},
	{
		Modes:   "recorded(?Key, ?Term) is nondet",
		Doc:     "Term is kept under Key.",
		Example: "recordz(move, e4), recorded(Key, e4)",
		Output:  "Key = move",
		Func:    recorded,
	},
	{
		Modes:   "recorded(?Key, ?Term, ?Reference) is nondet",
		Doc:     "As recorded/2, with a Reference for erase/1.",
		Example: "recordz(move, e4, _R), recorded(Key, X, _R)",
		Output:  "Key = move, X = e4",
		Func:    recorded,
	},
	{
		Modes:   "erase(+Reference) is det",
		Doc:     "Removes a record, or a clause of a dynamic predicate.",
		Example: "recordz(move, e4, _R), erase(_R), findall(_X, recorded(move, _X), L)",
		Output:  "L = []",
		Func:    erase,
	},
	{
		Modes:   "instance(+Reference, -Term) is semidet",
		Doc:     "Term is a copy of the record or the clause.",
		Example: "recordz(move, e4, _R), instance(_R, X)",
		Output:  "X = e4",
		Func:    recordInstance,
	},
}

// record is a link in the ring of one key's terms. An erased one keeps its
// link forward, so that a search that stands on it can go on.
type record struct {
	term.Opaque
	number         int
	key            storeKey
	value          term.Term // nil in the head of the ring
	erased         bool
	previous, next *record
}

func (r *record) String() string { return fmt.Sprintf("<record>(%#08x)", r.number) }

// following returns the next record of the same key, or nil.
func (r *record) following() *record {
	for r = r.next; r.erased; r = r.next {
	}
	if r.value == nil {
		return nil
	}
	return r
}

type recordTable struct {
	byKey map[storeKey]*record
	heads []*record // in order of first use
	made  int
}

func (t *recordTable) head(key storeKey) *record {
	head := t.byKey[key]
	if head == nil {
		head = &record{key: key}
		head.previous, head.next = head, head
		if t.byKey == nil {
			t.byKey = map[storeKey]*record{}
		}
		t.byKey[key], t.heads = head, append(t.heads, head)
	}
	return head
}

func recordFirst(m *machine.Machine, args []term.Term) bool {
	return recordAfter(m, machine.State[recordTable](m).head(mustStoreKey(args[0])), args)
}

func recordLast(m *machine.Machine, args []term.Term) bool {
	return recordAfter(m, machine.State[recordTable](m).head(mustStoreKey(args[0])).previous, args)
}

func recordAfter(m *machine.Machine, previous *record, args []term.Term) bool {
	if len(args) == 3 && !term.IsVar(args[2]) {
		panic(term.UninstantiationError(args[2]))
	}
	table := machine.State[recordTable](m)
	table.made++
	r := &record{number: table.made, key: previous.key, value: m.Copy(args[1]), previous: previous, next: previous.next}
	r.previous.next, r.next.previous = r, r
	return len(args) == 2 || m.Unify(args[2], r)
}

func recorded(m *machine.Machine, args []term.Term) bool {
	fits := func(r *record) bool {
		matches := !r.erased && m.Unify(args[1], m.Copy(r.value)) && m.Unify(args[0], r.key.asTerm(m))
		return matches && (len(args) == 2 || m.Unify(args[2], r))
	}
	if len(args) == 3 && !term.IsVar(args[2]) {
		return fits(mustRecord(args[2]))
	}
	table := machine.State[recordTable](m)
	heads := table.heads
	if !term.IsVar(args[0]) {
		heads = []*record{table.head(mustStoreKey(args[0]))}
	}
	var next *record
	refill := func() bool {
		for ; next == nil && len(heads) > 0; heads = heads[1:] {
			next = heads[0].following()
		}
		return next != nil
	}
	return refill() && m.Choose(func() (ok, more bool) {
		r := next
		next = r.following()
		return fits(r), refill()
	})
}

func mustRecord(t term.Term) *record {
	r, ok := t.(*record)
	if !ok {
		panic(term.TypeError("db_reference", t))
	}
	return r
}

func erase(m *machine.Machine, args []term.Term) bool {
	if clause, ok := args[0].(clauseReference); ok {
		return eraseClause(m, clause)
	}
	r := mustRecord(args[0])
	if r.erased {
		panic(term.ExistenceError("db_reference", r))
	}
	r.erased, r.previous.next, r.next.previous = true, r.next, r.previous
	return true
}

func recordInstance(m *machine.Machine, args []term.Term) bool {
	if c, ok := args[0].(clauseReference); ok {
		head, body := m.NewVar(), m.NewVar()
		return clauseWithReference(m, []term.Term{head, body, c}) && m.Unify(args[1], term.Pair(term.Neck, head, body))
	}
	r := mustRecord(args[0])
	return !r.erased && m.Unify(args[1], m.Copy(r.value))
}
