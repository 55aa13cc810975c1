//go:build linux

// Package bench measures whole processes, each beside its peer in the same run.
package bench

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"
)

// processCost is what some runs of a whole process have used.
type processCost struct {
	cpu    time.Duration // user and system, on all threads, over all runs
	wall   time.Duration
	peakMB float64
}

// run adds the cost of one run. The output goes to out.
func (c *processCost) run(b *testing.B, out io.Writer, stdin, program string, args ...string) {
	b.Helper()
	cmd := exec.Command(program, args...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), out, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		b.Fatalf("%s: %v\n%s", program, err, &stderr)
	}
	c.wall += time.Since(start)
	c.cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	c.peakMB = max(c.peakMB, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
}

func build(b *testing.B, pkg string) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), filepath.Base(pkg))
	if out, err := exec.Command("go", "build", "-o", path, pkg).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	forgetOwnPeak(b)
	return path
}

// forgetOwnPeak keeps one benchmark's memory out of the next one's figures: Linux starts a child's peak at its parent's.
func forgetOwnPeak(b *testing.B) {
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		b.Fatal(err)
	}
}

// peer finds a program, which Debian puts outside the usual PATH.
func peer(b *testing.B, name string) string {
	b.Helper()
	for _, candidate := range []string{name, "/usr/games/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	b.Skip(name, "is not installed")
	return ""
}

func writeFile(b *testing.B, name, text string) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		b.Fatal(err)
	}
	return path
}
