package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const loopsInTest, loopsInDirective = "p(1).\np(2) :- repeat, fail.", ":- repeat, fail.\np(_)."

// startEndless starts to grade three submissions, and returns once the second is busy with its endless loop.
func startEndless(t *testing.T, format, endless string, flags ...string) (parent *exec.Cmd, out *bytes.Buffer, worker string) {
	dir, out := t.TempDir(), new(bytes.Buffer)
	writeFile(t, filepath.Join(dir, "tests.pl"), ":- begin_tests(p).\ntest(one) :- p(1).\ntest(two) :- p(2).\n:- end_tests(p).\n")
	writeFile(t, filepath.Join(dir, "done.pl"), "p(_).")
	writeFile(t, filepath.Join(dir, "endless.pl"), endless)
	parent = exec.Command("chessprolog", "grade", "-j1", "--timeout", "2m", "--format", format,
		"tests.pl", "done.pl", "endless.pl", "done.pl")
	parent.Args = append(parent.Args, flags...)
	parent.Dir, parent.Stdout, parent.SysProcAttr = dir, out, &syscall.SysProcAttr{Setpgid: true}
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = parent.Process.Kill() }) // it is gone unless the test has failed
	await(t, "a busy worker", func() bool {
		all, _ := filepath.Glob("/proc/[0-9]*/stat")
		for _, worker = range all {
			const parentID, userTicks = 1, 11
			fields := statOf(worker)
			if fields != nil && fields[parentID] == fmt.Sprint(parent.Process.Pid) && len(fields[userTicks]) > 1 {
				return true
			}
		}
		return false
	})
	return parent, out, worker
}

// statOf returns the fields that follow the name of a process, or nil if it has ended.
func statOf(path string) []string {
	data, _ := os.ReadFile(path)
	if fields := strings.Fields(string(data[bytes.LastIndexByte(data, ')')+1:])); len(fields) > 0 && fields[0] != "Z" {
		return fields
	}
	return nil
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("still waiting for", what)
		}
	}
}

func TestGradeInterrupted(t *testing.T) {
	for format, want := range map[string]string{
		"totals": "\ndone.pl,done.pl,,2,2\nendless.pl,endless,,incomplete,2\ndone.pl,done.pl,,incomplete,2\n",
		"csv":    "\nendless.pl,one,pass,1,,1\nendless.pl,two,incomplete,0,",
	} {
		parent, out, _ := startEndless(t, format, loopsInTest)
		if err := syscall.Kill(-parent.Process.Pid, syscall.SIGINT); err != nil { // as Ctrl-C does, to the workers too
			t.Fatal(err)
		}
		if status := statusOf(parent.Wait()); status != 130 || !strings.Contains(out.String(), want) {
			t.Errorf("status %d, and\n%s", status, out)
		}
	}
}

func TestInterruptionReplacesNothing(t *testing.T) {
	dir := t.TempDir()
	marks := filepath.Join(dir, "marks.csv")
	writeFile(t, marks, "finished")
	parent, out, _ := startEndless(t, "totals", loopsInTest, "-o", marks, "--feedback", dir)
	if err := syscall.Kill(-parent.Process.Pid, syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	status := statusOf(parent.Wait())
	kept, _ := os.ReadFile(marks)
	files, _ := os.ReadDir(dir)
	if status != 130 || string(kept) != "finished" || len(files) != 1 || !strings.Contains(out.String(), "incomplete") {
		t.Errorf("status %d, marks %q, files %v, and\n%s", status, kept, files, out)
	}
}

// TestWorkerKilled stands in for a system that runs out of memory.
func TestWorkerKilled(t *testing.T) {
	for endless, want := range map[string]string{
		loopsInTest:      "\nendless.pl,one,pass,1,,1\nendless.pl,two,memory,0,the system ran out of memory; goal: p(2),1\ndone.pl,one,pass,",
		loopsInDirective: "\nendless.pl,two,pass,1,\"endless.pl:1:1: this directive is abandoned",
	} {
		parent, out, worker := startEndless(t, "csv", endless)
		id, _ := strconv.Atoi(filepath.Base(filepath.Dir(worker)))
		if err := syscall.Kill(id, syscall.SIGKILL); err != nil {
			t.Fatal(err)
		}
		if err := parent.Wait(); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%v, and\n%s", err, out)
		}
	}
}

func TestWorkerDiesWithParent(t *testing.T) {
	parent, _, worker := startEndless(t, "csv", loopsInTest)
	if err := parent.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = parent.Wait() // it reports the kill
	await(t, "the end of the worker", func() bool { return statOf(worker) == nil })
}
