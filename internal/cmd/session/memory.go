package session

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"time"
)

// Size is a number of bytes that a flag can hold, written like 512MB.
type Size int64

// Set implements pflag.Value.
func (s *Size) Set(text string) error {
	text = strings.ToUpper(strings.TrimSpace(text))
	digits := strings.TrimRight(text, "KMGTIB ")
	unit := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(text[len(digits):]), "B"), "I")
	n, err := strconv.ParseFloat(digits, 64)
	if unit != "" {
		n *= float64(int64(1) << (10 * (1 + strings.Index("KMGT", unit))))
	}
	const least, most = 8 << 20, 1 << 50
	if err != nil || len(unit) > 1 || !(least <= n && n <= most) {
		return errors.New("expected a size of at least 8MB, such as 512MB or 2GB")
	}
	*s = Size(n)
	return nil
}

func (s *Size) String() string { return fmt.Sprintf("%dMB", *s>>20) }

// Type implements pflag.Value.
func (s *Size) Type() string { return "size" }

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
