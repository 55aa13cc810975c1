package session

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// RelaxCollector lets the heap grow by heapFloor between collections even while it is small.
// Prolog makes garbage fast, and by default Go would collect after every 4 MB. GOGC overrides this.
func RelaxCollector() {
	if os.Getenv("GOGC") == "" {
		time.AfterFunc(10*time.Millisecond, func() { afterCollection(0) }) // a short run is spared the pause
	}
}

const heapFloor = 32 << 20

func afterCollection(int) {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	const runtimeFloor = 4 << 20 // Go scales this least heap by the same percentage
	debug.SetGCPercent(max(100, int(100*heapFloor/max(runtimeFloor, sample[0].Value.Uint64()))))
	runtime.AddCleanup(new([4]*int), afterCollection, 0)
}
