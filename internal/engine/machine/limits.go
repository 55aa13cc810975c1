package machine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/metrics"
	"slices"
	"sync/atomic"
	"time"

	"chessprolog/internal/engine/term"
)

// limits stops a query that takes too much. The cost to a call is one comparison:
// a timer, or the inference limit, brings checkAt within reach.
type limits struct {
	checkAt atomic.Int64 // the inference at which Call next does its housekeeping
	due     atomic.Bool  // the timer has fired
	timer   *time.Timer
	pacer   pacer
	ctx     context.Context

	// MaxInferences bounds each outermost query, and MaxMemory the live Go heap of the process. 0 means no limit.
	MaxInferences, MaxMemory int64

	lastInference int64 // the last that the query may make
	polls         int64
	stall         stall
	collectAbove  int64 // the heap size at which it is worth finding out what is live
	reserved      int   // bytes since the heap was last measured
	tidyAbove     int
	exhausted     bool // memory ran out, and the stacks still have their size of then
}

// stall is a stretch of work with no inference in it: one long call of a builtin.
type stall struct{ inference, firstPoll int64 }

const checkEvery = 4 * time.Millisecond

// ErrInferenceLimit is the error of a query that has used up MaxInferences.
var ErrInferenceLimit = errors.New("the inference limit is reached")

func (m *Machine) startLimits() {
	m.lastInference, m.polls, m.stall = math.MaxInt64-1, 0, stall{inference: -1}
	if m.MaxInferences > 0 {
		m.lastInference = m.Inferences + min(m.MaxInferences, math.MaxInt64/2)
	}
	m.rearm()
}

func (m *Machine) rearm() {
	m.due.Store(false)
	switch {
	case m.Debugging():
		m.checkAt.Store(0)
	case cooperative:
		m.checkAt.Store(min(m.lastInference+1, m.Inferences+inferencesPerCheck))
	default:
		m.checkAt.Store(m.lastInference + 1)
	}
	switch {
	case cooperative:
	case m.timer != nil:
		m.timer.Reset(checkEvery)
	default:
		m.timer = time.AfterFunc(checkEvery, func() {
			m.due.Store(true)
			m.checkAt.Store(0)
		})
	}
}

// isDue reports whether it is time to check the limits.
func (m *Machine) isDue() bool {
	if cooperative {
		return m.pacer.due()
	}
	return m.due.Load()
}

// Tick counts an inference that does not go through Call.
func (m *Machine) Tick() {
	if m.Inferences++; m.Inferences >= m.checkAt.Load() {
		m.housekeep(nil)
	}
}

// TickUnlessDue counts an inference if the limits need no check first, and reports whether it did.
func (m *Machine) TickUnlessDue() bool {
	if m.Inferences+1 >= m.checkAt.Load() {
		return false
	}
	m.Inferences++
	return true
}

// housekeep checks the limits before a call of p, which may be nil.
func (m *Machine) housekeep(p *Proc) {
	if m.Inferences > m.lastInference {
		panic(m.overrun())
	}
	if m.Debugging() && !m.isDue() {
		return
	}
	if p != nil {
		m.dropLeftovers(p)
		if m.running = nil; m.TrailSize() > m.tidyAbove {
			m.tidy()
		}
	}
	m.checkLimits()
}

func (m *Machine) outOfInferences() error {
	return fmt.Errorf("%w (%d)%s", ErrInferenceLimit, m.MaxInferences, m.blame())
}

// tidy is safe only in Call, when every mark of the query is in a choice point.
func (m *Machine) tidy() {
	own := m.choices[m.query.base:]
	m.Tidy(len(own), func(i int) *term.Mark { return &own[i].mark })
	m.tidyAbove = 2*m.TrailSize() + len(own) + 1024
}

// Poll lets a builtin that runs long be stopped by Ctrl-C and the limits. It is cheap: call it for each step of the work.
func (m *Machine) Poll() {
	if m.polls++; m.polls%(1<<16) == 0 {
		m.checkStall()
	}
	if m.isDue() {
		m.checkLimits()
	}
}

// checkStall makes the inference limit end a call that would never return, though that is only one inference.
// The allowance leaves room for honest work, such as sorting a long list.
func (m *Machine) checkStall() {
	const freePolls, pollsPerInference = 10_000_000, 16
	switch {
	case m.stall.inference != m.Inferences:
		m.stall = stall{m.Inferences, m.polls}
	case m.MaxInferences > 0 && (m.polls-m.stall.firstPoll-freePolls)/pollsPerInference > m.MaxInferences:
		m.stall.inference = -1
		panic(m.outOfInferences())
	}
}

func (m *Machine) checkLimits() {
	if cooperative {
		m.pacer.yield()
	}
	m.rearm()
	m.checkContext()
	m.checkMemory(0)
}

func (m *Machine) checkContext() {
	if m.ctx.Err() != nil {
		panic(context.Cause(m.ctx))
	}
}

// The sizes of the parts of a term, for Reserve.
const (
	CellBytes     = 64 // of a list
	VariableBytes = 24
	ArgumentBytes = 16
)

// Reserve raises a resource error if allocating that many bytes would pass the memory limit.
func (m *Machine) Reserve(bytes int) {
	const unmeasured, absurd = 1 << 20, min(1<<40, math.MaxInt)
	if bytes < 0 || bytes > absurd { // a negative size has overflowed
		panic(term.ResourceError("memory").Because("that would take more memory than there is"))
	}
	if m.reserved += bytes; m.reserved > unmeasured {
		m.checkMemory(int64(bytes))
	}
}

func heapSize() int64 {
	sample := [1]metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample[:])
	return int64(sample[0].Value.Uint64())
}

func (m *Machine) checkMemory(wanted int64) {
	m.reserved = 0
	if m.MaxMemory == 0 || wanted <= m.MaxMemory && heapSize()+wanted <= max(m.MaxMemory, m.collectAbove) {
		return
	}
	if wanted <= m.MaxMemory {
		runtime.GC()
		if live := heapSize(); live+wanted <= m.MaxMemory {
			m.collectAbove = live + m.MaxMemory/2 // a program near the limit must not collect all the time
			return
		}
	}
	m.exhausted, m.collectAbove = true, 0
	panic(term.ResourceError("memory").Because(
		fmt.Sprintf("out of memory (the limit is %d MB)%s", m.MaxMemory>>20, m.memoryCause())))
}

// shrink lets go of what the query held when memory ran out.
func (m *Machine) shrink() {
	m.exhausted = false
	m.dropSpareFrames()
	m.choices, m.saved, m.frames = slices.Clone(m.choices), slices.Clone(m.saved), slices.Clone(m.frames)
	*m.Registers, *m.Args = Registers{}, Registers{}
	m.vm.entering, m.vm.env, m.vm.built = nil, nil, nil
	m.tidy()
}

// Uninterrupted suspends the limits, for short work that must not be left half done. It returns what resumes them.
func (m *Machine) Uninterrupted() (resume func()) {
	ctx, memory := m.ctx, m.MaxMemory
	m.ctx, m.MaxMemory = context.Background(), 0
	return func() { m.ctx, m.MaxMemory = ctx, memory }
}
