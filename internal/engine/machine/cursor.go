package machine

import "chessprolog/internal/engine/term"

// Cursor walks the clauses that may match a call, as they were when the call began.
type Cursor struct {
	keyed, open sequence // what is left of the two that narrow has given
	generation  int64
	key         indexKey // of the first bound argument that tells clauses apart
	arg         uint8
}

// Open points the cursor at the clauses of p for these arguments.
func (m *Machine) Open(cur *Cursor, p *Proc, args []Term) {
	cur.keyed, cur.open = p.all.narrow(args)
	cur.generation = m.generation
	cur.key = anyKey
	for _, i := range p.keyedArgs {
		if key := shallowKey(term.Deref(args[i])); key != anyKey {
			cur.key, cur.arg = key, uint8(i)
			return
		}
	}
}

// Next returns the next clause, or nil.
func (cur *Cursor) Next() *Clause {
	for {
		from, c := &cur.keyed, cur.keyed.peek()
		if cur.open.size > 0 && (c == nil || inOrder(cur.open.peek(), c) < 0) {
			from, c = &cur.open, cur.open.peek()
		}
		if c == nil {
			return nil
		}
		from.skip()
		if cur.includes(c) {
			return c
		}
	}
}

func (cur *Cursor) includes(c *Clause) bool {
	if c.died <= cur.generation {
		return false
	}
	if cur.key == anyKey {
		return true
	}
	key := shallowKey(c.Args()[cur.arg])
	return key == anyKey || key == cur.key
}

// NextFor is Next that also passes over the clauses that any part of args rules out. A caller that looks ahead
// with it leaves no needless choice point. args must be as they were for Open, or nil to rule out nothing more.
func (cur *Cursor) NextFor(args []Term) *Clause {
	for {
		c := cur.Next()
		if c == nil || args == nil || cur.key == anyKey {
			return c
		}
		partsLeft := 64
		if mayUnify(c.Args(), args, &partsLeft) {
			return c
		}
	}
}

// take returns the next few clauses for args, and a cursor for the rest if there are any. It may change cur.
func (cur *Cursor) take(args []Term) (clauses []*Clause, later *Cursor) {
	const most = 4
	isOneSlice := cur.open.size == 0 && cur.keyed.front == nil && cur.keyed.erased == 0
	nothingToChoose := cur.key == anyKey || cur.keyed.size <= 1
	if isOneSlice && nothingToChoose {
		return cur.keyed.back, nil
	}
	first := cur.NextFor(args)
	if first == nil {
		return nil, nil
	}
	second := cur.NextFor(args)
	if second == nil {
		return first.alone[:], nil
	}
	clauses = append(make([]*Clause, 0, most), first, second)
	for {
		rest := *cur
		c := cur.NextFor(args)
		switch {
		case c == nil:
			return clauses, nil
		case len(clauses) == most:
			return clauses, new(rest)
		default:
			clauses = append(clauses, c)
		}
	}
}
