package term

// MaxDepth is how deeply a term may nest. A last argument, such as the tail of
// a list, does not count: walks loop on it, and recurse only on the others.
const MaxDepth = 500_000

// patience is the number of compounds that a walk visits before it suspects a cycle.
const patience = 50_000

// guard keeps a walk finite on cyclic terms, and linear on terms with shared
// parts. It costs a counter until the walk proves to be long.
type guard struct {
	steps int
	depth int
	seen  map[[2]*Struct]struct{}
}

// revisits reports whether the walk has been at this pair before. run counts
// the last arguments followed in a row: sampling those is enough to end a cycle.
func (g *guard) revisits(a, b *Struct, run int) bool {
	g.steps++
	return g.steps > patience && run%64 == 0 && g.record(a, b)
}

func (g *guard) record(a, b *Struct) bool {
	if g.seen == nil {
		g.seen = map[[2]*Struct]struct{}{}
	}
	before := len(g.seen)
	g.seen[[2]*Struct{a, b}] = struct{}{}
	return len(g.seen) == before
}

func (g *guard) descend() {
	if g.depth++; g.depth > MaxDepth {
		panic(TooDeep())
	}
}

// TooDeep is the error for a term that nests past MaxDepth.
func TooDeep() *Exception {
	return ResourceError("term_depth").Because("a term is nested more than 500,000 levels deep")
}
