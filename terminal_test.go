//go:build unix

package main

import (
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// terminal is a command that runs in a pseudo-terminal.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	keys   *os.File
	before *term.State
	output chan string
	unseen string // what it has printed since the last expect
}

func openTerminal(t *testing.T, home string, args ...string) *terminal {
	return openTerminalIn(t, ".", home, args...)
}

func openTerminalIn(t *testing.T, dir, home string, args ...string) *terminal {
	keys, tty, err := pty.Open()
	if err != nil {
		t.Skip("there is no pseudo-terminal: ", err)
	}
	s := &terminal{t: t, cmd: exec.Command("chessprolog", args...), keys: keys, output: make(chan string, 1000)}
	s.before, s.cmd.Dir = s.state(), dir
	s.cmd.Env = append(os.Environ(), "HOME="+home, "TERM=xterm", "NO_COLOR=1")
	s.cmd.Stdin, s.cmd.Stdout, s.cmd.Stderr = tty, tty, tty
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := pty.Setsize(keys, &pty.Winsize{Rows: 50, Cols: 200}); err != nil {
		t.Fatal(err)
	}
	if err := s.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = s.cmd.Process.Kill() // it may have ended
		tty.Close()
		keys.Close()
	})
	go func() {
		for buffer := make([]byte, 4096); ; {
			n, err := keys.Read(buffer)
			if err != nil {
				return
			}
			s.output <- strings.ReplaceAll(string(buffer[:n]), "\r", "")
		}
	}()
	return s
}

func (s *terminal) state() *term.State {
	state, err := term.GetState(int(s.keys.Fd()))
	if err != nil {
		s.t.Fatal(err)
	}
	return state
}

// expect waits for text, and returns what was printed before it.
func (s *terminal) expect(text string) string {
	s.t.Helper()
	for timeout := time.After(30 * time.Second); ; {
		if before, after, found := strings.Cut(s.unseen, text); found {
			s.unseen = after
			return before
		}
		select {
		case more := <-s.output:
			s.unseen += more
		case <-timeout:
			s.t.Fatalf("waited for %q, and got %q", text, s.unseen)
		}
	}
}

func (s *terminal) send(keys string) {
	if _, err := s.keys.WriteString(keys); err != nil {
		s.t.Fatal(err)
	}
}

// press sends keys once the program has turned echo off to wait for them.
func (s *terminal) press(keys string) {
	for i := 0; i < 3000 && reflect.DeepEqual(s.state(), s.before); i++ {
		time.Sleep(10 * time.Millisecond)
	}
	s.send(keys)
}

// ask types a query at the next prompt.
func (s *terminal) ask(query string) {
	s.t.Helper()
	s.expect("?- ")
	s.press(query + "\r")
	s.expect("\n")
}

// end expects that exit status, and the terminal as it was.
func (s *terminal) end(status int) {
	s.t.Helper()
	if got := statusOf(s.cmd.Wait()); got != status {
		s.t.Errorf("the exit status is %d, want %d", got, status)
	}
	if !reflect.DeepEqual(s.state(), s.before) {
		s.t.Error("the terminal is not restored")
	}
}

func TestTopLevel(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	s := openTerminal(t, home)
	s.ask("member(X,")
	s.expect("|    ")
	s.press("[a,b,c]).\r")
	s.expect("X = a ")
	s.press(";")
	s.expect(";\nX = b ")
	s.press("\r")
	s.expect(".\n")

	s.ask("numl\t(1, 40, L).")
	s.expect(",38,39,40].\n")

	s.ask("read(Term).")
	s.expect("|: ")
	s.send("typed(1).\r")
	s.expect("typed(1).\nTerm = typed(1).\n")

	s.ask("assertz(kept(1)), writeln(looping), repeat, fail.")
	s.expect("looping\n")
	s.send("\x03")
	s.expect("\nerror: interrupted")
	s.ask("kept(X).")
	s.expect("X = 1.\n")
	s.expect("?- ")
	s.press("\x04")
	s.end(0)

	s = openTerminal(t, home)
	s.ask("\x1b[A") // the up arrow
	s.expect("unknown procedure kept/1")
	s.ask("halt(3).")
	s.end(3)
}

func TestPaste(t *testing.T) {
	t.Parallel()
	s := openTerminal(t, t.TempDir())
	s.ask("X is\t1+2, atom_codes('a\tb', Codes).")
	s.expect("X = 3,\nCodes = [97,9,98].\n")

	s.ask("read(X).\rpasted(1).\rY is 2*4.")
	s.expect("|: pasted(1).\nX = pasted(1).\n")
	s.expect("Y = 8.\n")
	s.ask("read(X). same(line).")
	s.expect("X = same(line).\n")
	s.ask("X is 1+1. Y is 2+2.")
	s.expect("X = 2.\n\nY = 4.\n")
	s.ask("member(X, [a,b]).\r;")
	s.expect("X = a ;\nX = b.\n")

	s.ask("[user].\rtyped(ahead).\r\x04typed(X).")
	s.expect("X = ahead.\n")

	s.ask("X is 2+3, % a comment\r\tY is 3+3.")
	s.expect("X = 5,\nY = 6.\n")
	s.ask("\x1b[A") // the up arrow
	s.expect("X = 5,\nY = 6.\n")

	s.expect("?- ")
	s.press("atom_len\t")
	s.expect("atom_length")
	s.send("(abc, N).\r")
	s.expect("N = 3.\n")
	s.ask("halt.")
	s.end(0)
}

func TestInterruptedAnswer(t *testing.T) {
	t.Parallel()
	s := openTerminal(t, t.TempDir())
	s.ask("numlist(1, 60, _L), foldl([_,A,f(A,A)]>>true, _L, a, T), writeln(built).")
	s.expect("built\n")
	s.send("\x03")
	s.expect("error: interrupted")
	s.ask("halt.")
	s.end(0)
}

func TestMakeReloads(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	save := func(text string, age time.Duration) {
		when := time.Now().Add(-age)
		if os.WriteFile(home+"/side.pl", []byte(text), 0o644) != nil || os.Chtimes(home+"/side.pl", when, when) != nil {
			t.Fatal("cannot write side.pl")
		}
	}
	save("side(white).", time.Hour)
	s := openTerminal(t, home, home+"/side.pl")
	s.ask("side(X).")
	s.expect("X = white.")
	save("side(black).", 0)
	s.ask("make.")
	s.ask("side(X).")
	s.expect("X = black.")
	s.ask("exit.")
	s.end(0)
}

func TestSignalRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	s := openTerminal(t, t.TempDir())
	s.ask("member(X, [a,b]).")
	s.expect("X = a ")
	s.press("")
	if err := s.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	s.end(143)
}

func TestInterruptedGoal(t *testing.T) {
	t.Parallel()
	s := openTerminal(t, t.TempDir(), "-g", "writeln(looping), repeat, fail")
	s.expect("looping\n")
	s.send("\x03")
	s.end(130)
}

func TestDebuggerKeys(t *testing.T) {
	t.Parallel()
	s := openTerminal(t, t.TempDir(), "examples/course/family.pl")
	step := func(port, key string) {
		t.Helper()
		s.expect(port)
		s.expect(" ? ")
		s.press(key)
	}
	s.ask("trace, grandparent(tom, Who).")
	step("Call: (1) grandparent(tom, Who)", "c")
	step("Call: (2) parent(tom, Middle)", "g")
	s.expect("[1] grandparent(tom, Who)")
	step("Call: (2) parent(tom, Middle)", " ")
	step("Exit: (2) parent(tom, bob)", "r")
	step("Call: (2) parent(tom, Middle)", "f")
	step("Fail: (2) parent(tom, Middle)", "h")
	s.expect("leap: run on")
	step("Fail: (2) parent(tom, Middle)", "a")
	s.expect("aborted")

	s.ask("grandparent(tom, Who).")
	step("Call: (1) grandparent(tom, Who)", "s")
	s.expect("skip\n   Exit: (1) grandparent(tom, ann)")
	step("", "n")
	s.expect("Who = ann ")
	s.press("\r")

	s.ask("spy(show), X = 1, show(2, [[wk,1,2]]).")
	step(" * Call: (1) show(2, [[wk, 1, 2]])", "b")
	s.expect("-- wk\n")
	step("Call: (1) show", "l")
	step(" * Exit: (1) show", "l")
	s.expect("X = 1.")
}

// TestTopLevelTranscripts types the sessions in the docs, with the keys that they show.
func TestTopLevelTranscripts(t *testing.T) {
	// A pause is where the program waits for a key, and then shows what the key meant.
	pause := regexp.MustCompile(`(?m)( \? )(creep|skip|leap|abort|board|goals|nodebug)$|( )([;.])$`)
	for _, page := range pages() {
		for _, block := range blocks(t, page, "console") {
			if !isSession(block) {
				continue
			}
			t.Run(page, func(t *testing.T) {
				t.Parallel()
				exchanges := regexp.MustCompile(`\n(\[\w+\] )?\?- `).Split(strings.TrimSuffix(block, "\n"), -1)
				command, _, _ := strings.Cut(exchanges[0], "\n")
				s := openTerminalIn(t, folderOf(page), t.TempDir(), strings.Fields(command)[2:]...)
				for _, exchange := range exchanges[1:] {
					query, reply, _ := strings.Cut(exchange, "\n")
					s.ask(query)
					for reply != "" {
						shown, key := reply, ""
						if at := pause.FindStringSubmatchIndex(reply); at != nil {
							shown = reply[:max(at[3], at[7])]
							key = reply[len(shown):][:1]
						}
						if extra := s.expect(shown); extra != "" {
							t.Fatalf("?- %s\nalso prints %q", query, extra)
						}
						if reply = reply[len(shown):]; key != "" {
							s.press(key)
						}
					}
				}
			})
		}
	}
}
