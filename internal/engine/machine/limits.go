package machine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"chessprolog/internal/engine/term"
)

// limits stops a query that takes too much. The cost to a call is one comparison:
// a timer, or the inference limit, brings checkAt within reach.
type limits struct {
	checkAt atomic.Int64 // the inference at which Call next checks the limits
	due     atomic.Bool  // the timer has fired
	timer   *time.Timer
	pacer   pacer
	ctx     context.Context

	// MaxInferences bounds each outermost query, and MaxMemory the live Go heap of the process. 0 means no limit.
	MaxInferences, MaxMemory int64
	// MayRaiseMemory says that MaxMemory is only a default, which SetStackLimit may pass.
	MayRaiseMemory bool

	lastInference int64 // the last that the query may make
	polls         int64
	stall         stall
	tidyAbove     int // the size of the trail at which it is worth tidying
	memoryState
}

// stall is a stretch of work with no inference in it: one long call of a builtin.
type stall struct{ inference, firstPoll int64 }

const (
	checkEvery = 4 * time.Millisecond
	firstCheck = 10 * time.Millisecond // a short run is spared the setting up of Go's metrics
)

// ErrInferenceLimit is the error of a query that has used up MaxInferences.
var ErrInferenceLimit = errors.New("the inference limit is reached")

// InferenceLimit is an ErrInferenceLimit with its details.
type InferenceLimit struct {
	Limit int64
	Blame Blame
}

func (e InferenceLimit) Error() string {
	return fmt.Sprintf("%v (%d)%s", ErrInferenceLimit, e.Limit, e.Blame)
}

func (e InferenceLimit) Unwrap() error { return ErrInferenceLimit }

func (m *Machine) startLimits() {
	m.lastInference = math.MaxInt64 - 1
	m.polls, m.stall = 0, stall{inference: -1}
	if m.MaxInferences > 0 {
		m.lastInference = m.Inferences + min(m.MaxInferences, math.MaxInt64/2)
	}
	m.rearm()
}

// rearm arranges for the next check.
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
		m.timer = time.AfterFunc(firstCheck, func() {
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
	m.Inferences++
	if m.Inferences >= m.checkAt.Load() {
		m.checkBeforeCall(nil)
	}
}

// checkBeforeCall checks the limits before a call of p, which may be nil.
func (m *Machine) checkBeforeCall(p *Proc) {
	if m.Inferences > m.lastInference {
		panic(m.overrun())
	}
	if m.Debugging() && !m.isDue() {
		return
	}
	if p != nil {
		m.dropLeftovers(p)
		m.running = nil
		if m.TrailSize() > m.tidyAbove {
			m.tidy()
		}
	}
	m.checkLimits()
}

func (m *Machine) outOfInferences() error {
	return InferenceLimit{m.MaxInferences, m.blame()}
}

// tidy is safe only in Call, when every mark of the query is in a choice point.
func (m *Machine) tidy() {
	own := m.choices[m.query.base:]
	m.TidyTrail(len(own), func(i int) *term.Mark { return &own[i].mark })
	m.tidyAbove = 2*m.TrailSize() + len(own) + 1024
}

// Poll lets a builtin that runs long be stopped by Ctrl-C and the limits.
// It is cheap: call it for each step of the work.
func (m *Machine) Poll() {
	m.polls++
	if m.polls%(1<<16) == 0 {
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
	if m.stall.inference != m.Inferences {
		m.stall = stall{m.Inferences, m.polls}
		return
	}
	asInferences := (m.polls - m.stall.firstPoll - freePolls) / pollsPerInference
	if m.MaxInferences > 0 && asInferences > m.MaxInferences {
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

// Uninterrupted suspends the limits, for short work that must not be left half done.
// It returns what resumes them.
func (m *Machine) Uninterrupted() (resume func()) {
	ctx, memory, stack := m.ctx, m.MaxMemory, m.stackLimit
	m.ctx, m.MaxMemory, m.stackLimit = context.Background(), 0, 0
	return func() { m.ctx, m.MaxMemory, m.stackLimit = ctx, memory, stack }
}
