package machine

import (
	"runtime"
	"time"
)

// cooperative is set in a browser. Nothing there preempts a running goroutine, so no
// timer fires and no message arrives unless the machine looks at the clock and yields.
const cooperative = runtime.GOOS == "js"

const (
	inferencesPerCheck = 20_000
	pollsPerLook       = 32                    // a look at the clock is a call to JavaScript
	yieldEvery         = 50 * time.Millisecond // a browser may take 4 ms to hand control back
)

// pacer does the timer's job in a cooperative build.
type pacer struct {
	polls            int
	checked, yielded time.Time
}

// due reports whether it is time to check the limits.
func (p *pacer) due() bool {
	p.polls++
	return p.polls%pollsPerLook == 0 && time.Since(p.checked) >= checkEvery
}

// yield lets timers fire and the event loop deliver its messages, if they have waited long enough.
func (p *pacer) yield() {
	p.checked = time.Now()
	if p.checked.Sub(p.yielded) >= yieldEvery {
		time.Sleep(time.Millisecond) // Go returns to JavaScript only when every goroutine waits
		p.yielded = time.Now()
	}
}
