package tabling

import "chessprolog/internal/engine/term"

// A grammar's calls and answers are thousands of tails of one list of tokens. Whole copies would take quadratic memory,
// so each large ground term is stored once, as a chunk, and a longer list is a few cells in front of a chunk.
//
// Reading and building those tails would still take quadratic time. But the arguments of a call stay as they are while
// its table is filled. So for that long, the store knows their parts by address, and uses them in place of copies.

// chunkBytes is the length of text past which a ground compound becomes a chunk.
const chunkBytes = 48

// chunk is a ground compound that packed rows share.
type chunk struct {
	term.Opaque
	packed
	number   uint64
	instance *term.Struct // an equal list in a call that is being evaluated, or nil
}

func (c *chunk) String() string { return "<chunk>" }

// instance is one of the program's terms, and the chunk that equals it.
type instance struct {
	compound *term.Struct
	chunk    *chunk
}

// chunkStore holds one chunk for each text.
type chunkStore struct {
	byText     map[string]*chunk
	count      uint64
	sweepAbove int

	instances []instance // in the calls that are being evaluated, the outermost first
	known     map[*term.Struct]*chunk
	mutations int64 // the machine's count when known was last right
}

func (s *chunkStore) add(row packed) *chunk {
	if s.byText == nil {
		s.byText, s.known = map[string]*chunk{}, map[*term.Struct]*chunk{}
	}
	s.count++
	c := &chunk{packed: row, number: s.count}
	s.byText[row.text] = c
	return c
}

// pushInstances makes terms known by their address, and returns the height for popInstances.
func (s *chunkStore) pushInstances(found []instance) (height int) {
	height = len(s.instances)
	s.instances = append(s.instances, found...)
	for _, in := range found {
		s.known[in.compound] = in.chunk
		// Other compounds are always built anew, since programs change them with setarg/3.
		if in.chunk.instance == nil && in.compound.Is(term.ListCell, 2) {
			in.chunk.instance = in.compound
		}
	}
	return height
}

func (s *chunkStore) popInstances(height int) {
	if height >= len(s.instances) {
		return
	}
	for _, in := range s.instances[height:] {
		delete(s.known, in.compound)
		if in.chunk.instance == in.compound {
			in.chunk.instance = nil
		}
	}
	clear(s.instances[height:])
	s.instances = s.instances[:height]
}

// checkInstances forgets them all if setarg/3 or its kin has changed any term.
func (s *chunkStore) checkInstances(mutations int64) {
	if s.mutations != mutations {
		s.mutations = mutations
		s.popInstances(0)
	}
}

// sweepChunks drops the chunks that no table uses, once there may be many. No table may be open.
func (s *state) sweepChunks() {
	const slack = 4096
	store := &s.packer.chunks
	if len(store.byText) <= store.sweepAbove+slack {
		return
	}
	var rows [][]term.Term
	for _, p := range s.predicates {
		for _, t := range p.tables {
			rows = append(rows, t.key.parts)
			for _, a := range t.answers {
				rows = append(rows, a.parts)
			}
		}
	}
	used := map[string]*chunk{}
	for i := 0; i < len(rows); i++ {
		for _, part := range rows[i] {
			if c, ok := part.(*chunk); ok && used[c.text] == nil {
				used[c.text] = c
				rows = append(rows, c.parts)
			}
		}
	}
	store.byText, store.sweepAbove = used, len(used)+len(rows)
}
