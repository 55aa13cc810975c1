package machine

import "chessprolog/internal/engine/term"

// Cursor walks the clauses that may match a call, as they were when the call began.
type Cursor struct {
	front      *link
	back       []*Clause
	generation int64
	key        indexKey // of the first bound argument that tells clauses apart
	arg        uint8
	exact      bool // back has just the clauses that there were
}

// Open points the cursor at the clauses of p for these arguments.
func (m *Machine) Open(cur *Cursor, p *Proc, args []Term) {
	g := p.all.narrow(args)
	cur.front, cur.back = g.front, g.back
	cur.exact = g.front == nil && g.erased == 0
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
	for cur.front != nil {
		c := cur.front.clause
		cur.front = cur.front.next
		if cur.includes(c) {
			return c
		}
	}
	for i, c := range cur.back {
		if cur.includes(c) {
			cur.back = cur.back[i+1:]
			return c
		}
	}
	cur.back = nil
	return nil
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
	nothingToChoose := cur.key == anyKey || len(cur.back) <= 1
	if cur.exact && nothingToChoose {
		return cur.back, nil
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
