//go:build unix

package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// startPiped starts the command, which is killed if it outlasts the test or a minute.
func startPiped(t *testing.T, args ...string) (*exec.Cmd, *bufio.Reader) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	cmd := exec.CommandContext(ctx, "chessprolog", args...)
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		_ = cmd.Wait() // it may have been waited for
	})
	return cmd, bufio.NewReader(out)
}

func TestOutputArrivesWhileRunning(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "log")
	_, out := startPiped(t, "-g", "open('"+file+"', write, S), write(S, kept), writeln(a), repeat, fail")
	if line, err := out.ReadString('\n'); line != "a\n" {
		t.Fatalf("the pipe has %q, %v", line, err)
	}
	for deadline := time.Now().Add(30 * time.Second); readFile(t, file) != "kept"; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("nothing reaches the file")
		}
	}
}

// TestSignalsFlush sends the signal as soon as a side channel says that the last words are buffered.
func TestSignalsFlush(t *testing.T) {
	t.Parallel()
	if signal.Ignored(syscall.SIGHUP) { // under nohup, a child inherits that unless we take the signal ourselves
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	for _, sent := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		fifo := filepath.Join(t.TempDir(), "ready")
		if err := syscall.Mkfifo(fifo, 0o600); err != nil {
			t.Skip(err)
		}
		cmd, out := startPiped(t, "-g", "sleep(0.2), open('"+fifo+"', write, S), write(last), close(S), repeat, fail")
		if _, err := os.ReadFile(fifo); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Process.Signal(sent); err != nil {
			t.Fatal(err)
		}
		text, _ := io.ReadAll(out)
		if status := statusOf(cmd.Wait()); string(text) != "last" || status != 128+int(sent) {
			t.Errorf("after %v the output is %q, and the status %d", sent, text, status)
		}
	}
}

// TestForcedTimeOut waits in open/3 for a pipe that nobody writes to, where no limit is polled.
func TestForcedTimeOut(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, "idle"), 0o600); err != nil {
		t.Skip(err)
	}
	stdout, stderr, status := execute(t, dir, "", "chessprolog", "--timeout", "500ms", "-g", "write(last), open(idle, read, _)")
	if stdout != "last" || !strings.Contains(stderr, "the time limit is reached") || status != 2 {
		t.Errorf("it prints %q and %q, with the status %d", stdout, stderr, status)
	}
}
