package machine

import (
	"cmp"
	"math"
	"runtime"
	"runtime/metrics"
	"slices"

	"chessprolog/internal/engine/term"
)

// Terms, frames and choice points all live on Go's heap, so the memory limit is on what the collector finds live.
// The machine's stacks keep their dead entries for reuse. Those must be let go before they count against a program.

// memoryState is the part of limits that is about memory.
type memoryState struct {
	stackLimit   int64    // the flag stack_limit, or 0 if the program has not set it
	stackBase    int64    // the live heap when it did
	collectAbove int64    // the heap size at which it is worth finding out what is live
	reserved     int      // bytes since the heap was last measured
	exhausted    bool     // memory ran out, and the stacks still have their size of then
	shortage     Shortage // the latest
}

// The sizes of the parts of a term, for Reserve.
const (
	CellBytes     = 64 // of a list
	VariableBytes = 24
	ArgumentBytes = 16
)

// SetStackLimit lets the program use that many bytes beyond what is live now, which is mostly its clauses.
// It never passes MaxMemory, unless MayRaiseMemory is set.
func (m *Machine) SetStackLimit(bytes int64) {
	runtime.GC()
	m.stackLimit, m.stackBase = min(bytes, math.MaxInt64/2), heapSize()
	m.collectAbove = 0
}

// StackLimit returns the value of the flag stack_limit. 0 means no limit.
func (m *Machine) StackLimit() int64 {
	if m.ownLimitHolds() {
		return m.stackLimit
	}
	if m.stackLimit != 0 {
		return min(m.stackLimit, m.MaxMemory)
	}
	return m.MaxMemory
}

// ownLimitHolds reports whether the limit in force is the one that the program has set.
func (m *Machine) ownLimitHolds() bool {
	anyIsAllowed := m.MayRaiseMemory || m.MaxMemory == 0
	return m.stackLimit != 0 && (anyIsAllowed || m.stackBase+m.stackLimit < m.MaxMemory)
}

// memoryLimit returns the most bytes that may be live, or 0 if there is no limit.
func (m *Machine) memoryLimit() int64 {
	if m.ownLimitHolds() {
		return m.stackBase + m.stackLimit
	}
	return m.MaxMemory
}

// Reserve raises a resource error if allocating that many bytes would pass the memory limit.
func (m *Machine) Reserve(bytes int) {
	const unmeasured, absurd = 1 << 20, min(1<<40, math.MaxInt)
	if bytes < 0 || bytes > absurd { // a negative size has overflowed
		panic(term.ResourceError("memory").Because("that would take more memory than there is"))
	}
	m.reserved += bytes
	if m.reserved > unmeasured {
		m.checkMemory(int64(bytes))
	}
}

// heapSize counts the garbage too, unless the collector has just run.
func heapSize() int64 {
	sample := [1]metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample[:])
	return int64(sample[0].Value.Uint64())
}

// checkMemory raises a resource error unless there is room for wanted more bytes.
func (m *Machine) checkMemory(wanted int64) {
	m.reserved = 0
	limit := m.memoryLimit()
	if limit == 0 || (wanted <= limit && m.hasRoom(wanted, limit)) {
		return
	}
	m.exhausted, m.collectAbove = true, 0
	m.shortage = m.findShortage()
	panic(term.ResourceError("memory").Because(m.shortage.String()))
}

func (m *Machine) hasRoom(wanted, limit int64) bool {
	if heapSize()+wanted <= max(limit, m.collectAbove) {
		return true
	}
	m.clearSpareStacks()
	runtime.GC()
	live := heapSize()
	m.collectAbove = live + limit/2 // a program near the limit must not collect all the time
	return live+wanted <= limit
}

// clearSpareStacks lets go of all that only the dead entries of the stacks point to. It moves nothing,
// so it is safe in the middle of a builtin.
func (m *Machine) clearSpareStacks() {
	m.dropSpareFrames()
	clear(m.choices[len(m.choices):cap(m.choices)])
	clear(m.saved[len(m.saved):cap(m.saved)])
	m.ClearSpareTrail()
	m.spareSlots = nil
	if m.query == nil {
		m.matched = nil
		m.vm.forget()
	}
	for _, idle := range m.banks {
		*idle = [2]Registers{}
	}
}

// spareBetweenQueries is the number of entries that a stack keeps room for while nothing runs.
const spareBetweenQueries = 1 << 10

// spareWhileRunning is more, since a search goes deep again and again, and would pay for growing each time.
// It is a small share of the memory limit.
func (m *Machine) spareWhileRunning() int {
	const share, entryBytes, usualLimit = 64, 128, 1 << 30
	limit := min(cmp.Or(m.memoryLimit(), usualLimit), usualLimit)
	return int(limit / share / entryBytes)
}

// shrinkStacks gives up the room of the stacks that have been far deeper than they are now, but for spare entries.
func (m *Machine) shrinkStacks(spare int) {
	m.dropSpareFrames()
	m.frames = shrunk(m.frames, spare)
	m.choices = shrunk(m.choices, spare)
	m.saved = shrunk(m.saved, spare)
	if m.query == nil && len(m.banks) > 2 {
		m.banks = slices.Clone(m.banks[:2])
	}
}

func shrunk[T any](stack []T, spare int) []T {
	if cap(stack) > 8*len(stack)+spare {
		return append(make([]T, 0, 2*len(stack)), stack...)
	}
	return stack
}

// dropLeftovers lets go of terms that only unused registers and slots point to. One of them may be the start of
// a list that a loop makes longer at each turn. It runs before a call of p, so only the arguments of that are in use.
func (m *Machine) dropLeftovers(p *Proc) {
	const newestFrames = 4 * maxLastCalls
	m.shrinkStacks(m.spareWhileRunning())
	for f, n := m.Frame, 0; f != nil && n < newestFrames; f, n = f.Parent, n+1 {
		clear(f.Slots[len(f.Slots):cap(f.Slots)])
	}
	clear(m.Registers[:])
	clear(m.Args[p.Arity:])
	m.spareSlots = nil
	m.vm.forget()
}

// recoverMemory lets go of what the query held when memory ran out, if it has. The error has just unwound the stacks.
func (m *Machine) recoverMemory() {
	if !m.exhausted {
		return
	}
	m.exhausted = false
	m.dropSpareFrames()
	m.choices, m.saved, m.frames = slices.Clone(m.choices), slices.Clone(m.saved), slices.Clone(m.frames)
	*m.Registers, *m.Args = Registers{}, Registers{}
	m.vm.forget()
	m.tidy()
}
