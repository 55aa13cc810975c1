package term

// longWalk is the number of compounds that a walk visits before it suspects a cycle.
const longWalk = 50_000

// cycleWatch keeps a walk finite on cyclic terms, and linear on terms with shared
// parts. It costs a counter until the walk proves to be long.
type cycleWatch struct {
	steps int
	depth int
	seen  map[[2]*Struct]struct{}
}

// revisits reports whether the walk has been at this pair before. run counts
// the last arguments followed in a row: sampling those is enough to end a cycle.
func (watch *cycleWatch) revisits(a, b *Struct, run int) bool {
	watch.steps++
	return watch.steps > longWalk && run%64 == 0 && watch.record(a, b)
}

// record notes the pair, and reports whether it was noted already.
func (watch *cycleWatch) record(a, b *Struct) bool {
	if watch.seen == nil {
		watch.seen = map[[2]*Struct]struct{}{}
	}
	before := len(watch.seen)
	watch.seen[[2]*Struct{a, b}] = struct{}{}
	return len(watch.seen) == before
}

func (watch *cycleWatch) descend() {
	watch.depth++
	if watch.depth > MaxDepth {
		panic(TooDeep())
	}
}
