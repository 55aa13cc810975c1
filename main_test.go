package main

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"chessprolog/internal/fixture"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts a chessprolog on the PATH: this test binary, which runs main under that name.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"chessprolog": main}) }

// TestScripts runs the command tests in testdata/script. $ROOT is the checkout.
func TestScripts(t *testing.T) {
	root, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		UpdateScripts:       *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("BIN", filepath.SplitList(env.Getenv("PATH"))[0]) // it has only chessprolog
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
	})
}

// expectStatus is the script command `status N PROGRAM ARGUMENT...`: an exec that must end with that status.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	if got := strconv.Itoa(statusOf(ts.Exec(args[1], args[2:]...))); got != args[0] {
		ts.Fatalf("the exit status is %s, want %s", got, args[0])
	}
}

func statusOf(err error) int {
	var exit *exec.ExitError
	switch {
	case err == nil:
		return 0
	case errors.As(err, &exit):
		return exit.ExitCode()
	}
	return -1
}

// execute runs a program in dir. One that hangs is killed, and its status is -1.
func execute(t *testing.T, dir, stdin, program string, args ...string) (stdout, stderr string, status int) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var out, errs bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, strings.NewReader(stdin), &out, &errs
	status = statusOf(cmd.Run())
	return out.String(), errs.String(), status
}

// TestCases runs small programs whose output is SWI-Prolog's, in each of the ways that a clause can run.
func TestCases(t *testing.T) {
	for _, c := range fixture.Read(t, "testdata/cases/*.txtar") {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			program, goal, want := c.Split()
			for _, flags := range [][]string{nil, {"--no-compile"}, {"--compile-at-once"}} {
				dir := t.TempDir()
				writeFile(t, filepath.Join(dir, "case.pl"), program)
				for name, text := range c.Files {
					writeFile(t, filepath.Join(dir, name), text)
				}
				stdout, stderr, _ := execute(t, dir, c.Stdin, "chessprolog", append(flags, "-g", goal, "case.pl")...)
				if stdout != want {
					t.Errorf("with %v:\n%s?- %s\ngot  %q\nwant %q\n%s", flags, program, goal, stdout, want, stderr)
				}
			}
		})
	}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
