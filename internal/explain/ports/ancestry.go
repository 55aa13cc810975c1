package ports

import "slices"

// Ancestry finds the caller of a call that was the very same call, apart from the names of variables.
// It compares the snapshots in Box.Called.
type Ancestry struct {
	// Path has the callers of the latest call, and that call, outermost first.
	Path   []*Box
	byHash map[uint64][]*Box
}

// Enter notes the call b, and returns the nearest caller that it repeats, or nil.
func (a *Ancestry) Enter(b *Box) (repeated *Box) {
	a.moveTo(b.Parent)
	if b.MayLoop() {
		repeated = a.find(b)
	}
	a.push(b)
	return repeated
}

// moveTo makes the path end in b. Backtracking may have gone back into calls that had left it.
func (a *Ancestry) moveTo(b *Box) {
	var missing []*Box
	for b != nil && !a.holds(b) {
		missing = append(missing, b)
		b = b.Parent
	}
	for len(a.Path) > 0 && a.Path[len(a.Path)-1] != b {
		a.pop()
	}
	for _, caller := range slices.Backward(missing) {
		a.push(caller)
	}
}

func (a *Ancestry) holds(b *Box) bool { return b.Depth <= len(a.Path) && a.Path[b.Depth-1] == b }

func (a *Ancestry) find(b *Box) *Box {
	const mostCompared = 4 // calls that differ only in what is elided all have one hash
	alike := a.byHash[b.Called.hash]
	nearest := alike[max(0, len(alike)-mostCompared):]
	for _, caller := range slices.Backward(nearest) {
		if caller.Proc == b.Proc && SameShape(caller.Called.Goal, b.Called.Goal) {
			return caller
		}
	}
	return nil
}

func (a *Ancestry) push(b *Box) {
	a.Path = append(a.Path, b)
	if !b.MayLoop() {
		return
	}
	if a.byHash == nil {
		a.byHash = map[uint64][]*Box{}
	}
	a.byHash[b.Called.hash] = append(a.byHash[b.Called.hash], b)
}

func (a *Ancestry) pop() {
	b := a.Path[len(a.Path)-1]
	a.Path = a.Path[:len(a.Path)-1]
	if !b.MayLoop() {
		return
	}
	if alike := a.byHash[b.Called.hash]; len(alike) > 1 {
		a.byHash[b.Called.hash] = alike[:len(alike)-1]
	} else {
		delete(a.byHash, b.Called.hash)
	}
}

// MayLoop reports whether it would be a loop for b to call itself.
func (b *Box) MayLoop() bool { return b.Called != nil && b.Proc.Visible() && !b.Proc.Tabled }
