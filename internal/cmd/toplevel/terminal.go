package toplevel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/peterh/liner"
	"golang.org/x/term"

	"chessprolog/internal/cmd/system"
	"chessprolog/internal/host"
)

// terminal reads queries with line editing, history and completion.
type terminal struct {
	p       *host.Interpreter
	keys    *Keyboard
	editor  *liner.State
	feed    *os.File // nil if the editor reads the terminal itself
	history history
	// liner keeps echo off between its prompts, where read/1 needs it on.
	cooked, raw liner.ModeApplier
}

func openTerminal(p *host.Interpreter, keys *Keyboard) *terminal {
	t := &terminal{p: p, keys: keys}
	t.cooked, _ = liner.TerminalMode() // nil where there are no modes to swap
	t.editor, t.feed = newEditor()
	t.raw, _ = liner.TerminalMode()
	apply(t.cooked)

	t.editor.SetCtrlCAborts(true)
	t.editor.SetMultiLineMode(true)
	t.editor.SetTabCompletionStyle(liner.TabPrints)
	t.editor.SetWordCompleter(t.complete)
	t.history = openHistory(t.editor)
	fmt.Fprint(p.Stdout(), "Welcome to chessprolog. End each query with a full stop; try help. Ctrl-D leaves.\n\n")
	return t
}

func apply(mode liner.ModeApplier) {
	if mode != nil {
		_ = mode.ApplyMode() // it fails only if the terminal is gone
	}
}

func (t *terminal) close() { _ = t.editor.Close() }

func isNameCharacter(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (t *terminal) complete(line string, pos int) (head string, words []string, tail string) {
	before, tail := string([]rune(line)[:pos]), string([]rune(line)[pos:])
	if system.KeysWaiting() {
		return before, []string{pastedTab}, tail
	}
	head = strings.TrimRightFunc(before, isNameCharacter)
	if module, qualified := strings.CutSuffix(head, ":"); qualified {
		start := strings.TrimRightFunc(module, isNameCharacter)
		if words := t.p.Complete(before[len(start):]); len(words) > 0 {
			return start, words, tail
		}
	}
	if head == before {
		return head, nil, tail
	}
	return head, t.p.Complete(before[len(head):]), tail
}

func (t *terminal) query(context.Context) (string, error) {
	for pending := t.keys.swapRest(""); ; {
		query, rest := t.p.SplitQuery(pending)
		if query != "" {
			if next, more := t.p.SplitQuery(rest); next+more != "" { // not just blanks and comments
				t.keys.swapRest(rest)
			}
			t.history.add(query)
			return query, nil
		}
		prompt := "?- "
		if rest != "" {
			prompt = "|    "
		} else if mode := t.p.DebugMode(); mode != "" {
			prompt = "[" + mode + "] ?- "
		}
		line, err := t.prompt(prompt)
		switch {
		case errors.Is(err, liner.ErrPromptAborted):
			pending = ""
		case err != nil:
			fmt.Fprintln(t.p.Stdout())
			return "", err
		default:
			t.p.NoteTyped(prompt + line + "\n")
			pending = strings.TrimLeft(rest, " ") + line + "\n"
		}
	}
}

func (t *terminal) prompt(text string) (string, error) {
	t.keys.Withdraw()
	if !term.IsTerminal(int(os.Stdout.Fd())) { // the output is redirected, so the terminal does the editing
		fmt.Fprint(os.Stderr, text)
		return readLine(t.keys)
	}
	apply(t.raw)
	defer apply(t.cooked)
	if t.feed != nil {
		done := make(chan struct{})
		defer close(done)
		go t.keys.feed(t.feed, done)
	}
	line, err := t.editor.Prompt(text)
	return strings.ReplaceAll(line, pastedTab, "\t"), err
}

func readLine(in io.Reader) (string, error) {
	line := make([]byte, 4096) // a terminal delivers a line at a time, of at most this length
	n, err := in.Read(line)
	return strings.TrimSuffix(string(line[:n]), "\n"), err
}

func (t *terminal) wantsMore(ctx context.Context) (bool, error) {
	for {
		key, err := t.p.ReadKey(ctx)
		switch {
		case err == io.EOF || strings.ContainsRune("\r\n.ac\x03\x04", key):
			return false, nil
		case err != nil:
			return false, err
		case strings.ContainsRune("; \tnr", key):
			return true, nil
		}
		fmt.Fprint(t.p.Stdout(), "\n(press ; or Space for the next answer, Enter to stop) ")
	}
}
