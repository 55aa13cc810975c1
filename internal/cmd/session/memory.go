package session

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// shortRun is how long the process puts off the set-up that only a longer run gains from.
const shortRun = 10 * time.Millisecond

// growStack gives the calling goroutine the stack that a query needs. To move a stack, Go reads the tables of
// every function on it, each from another page of the program's file. So it is cheapest while there are few.
//
//go:noinline
func growStack() {
	var room [10 << 10]byte
	runtime.KeepAlive(&room)
}

// RelaxCollector lets the heap grow by many megabytes between collections even while little of it is live.
// Prolog makes garbage fast, and by default Go would collect after every 4 MB. GOGC overrides this.
func RelaxCollector() {
	if os.Getenv("GOGC") == "" {
		time.AfterFunc(shortRun, func() { afterCollection(0) }) // a short run is spared the pause
	}
}

// afterCollection sets the growth that starts the next collection, and arranges to run after that one too.
func afterCollection(int) {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := sample[0].Value.Uint64()
	const leastGrowth, mostGrowth = 16 << 20, 32 << 20
	growth := min(max(leastGrowth, 16*live), mostGrowth) // a collection takes time in proportion to what is live
	const runtimeFloor = 4 << 20                         // Go scales this least heap by the same percentage
	percent := int(100 * growth / max(runtimeFloor, live))
	debug.SetGCPercent(max(100, percent))
	runtime.AddCleanup(new([4]*int), afterCollection, 0)
}
