//go:build !unix

package arith

import "time"

var started = time.Now()

// CPUTime stands in for processor time with the time since the process started.
func CPUTime() time.Duration { return time.Since(started) }
