package toplevel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/peterh/liner"

	"chessprolog/prolog"
)

// historyFile, in the home folder, has one query a line, oldest first.
const historyFile = ".chessprolog_history"

// terminal reads queries with line editing, history and completion.
type terminal struct {
	p       *prolog.Interpreter
	keys    *Keyboard
	editor  *liner.State
	history string
	pending string
	// liner keeps echo off between its prompts, where read/1 needs it on.
	cooked, raw liner.ModeApplier
}

func openTerminal(p *prolog.Interpreter, keys *Keyboard) *terminal {
	t := &terminal{p: p, keys: keys}
	t.cooked, _ = liner.TerminalMode() // nil where there are no modes to swap
	t.editor = liner.NewLiner()
	t.raw, _ = liner.TerminalMode()
	apply(t.cooked)

	t.editor.SetCtrlCAborts(true)
	t.editor.SetMultiLineMode(true)
	t.editor.SetTabCompletionStyle(liner.TabPrints)
	t.editor.SetWordCompleter(t.complete)
	if home, err := os.UserHomeDir(); err == nil {
		t.history = filepath.Join(home, historyFile)
		if file, err := os.Open(t.history); err == nil {
			defer file.Close()
			_, _ = t.editor.ReadHistory(file) // a damaged history is no reason not to start
		}
	}
	fmt.Fprint(p.Stdout(), "Welcome to chessprolog. End each query with a full stop; try help. Ctrl-D leaves.\n\n")
	return t
}

func apply(mode liner.ModeApplier) {
	if mode != nil {
		_ = mode.ApplyMode() // it fails only if the terminal is gone
	}
}

func (t *terminal) close() { _ = t.editor.Close() }

func (t *terminal) complete(line string, pos int) (head string, words []string, tail string) {
	before, tail := string([]rune(line)[:pos]), string([]rune(line)[pos:])
	head = strings.TrimRightFunc(before, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	if head == before {
		return head, nil, tail
	}
	return head, t.p.Complete(before[len(head):]), tail
}

func (t *terminal) query(context.Context) (string, error) {
	for {
		query, rest := t.p.SplitQuery(t.pending)
		if t.pending = rest; query != "" {
			t.remember(query)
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
			t.pending = ""
		case err != nil:
			fmt.Fprintln(t.p.Stdout())
			return "", err
		default:
			t.pending = strings.TrimLeft(t.pending, " ") + line + "\n"
		}
	}
}

func (t *terminal) prompt(text string) (string, error) {
	t.keys.withdraw()
	apply(t.raw)
	line, err := t.editor.Prompt(text)
	apply(t.cooked)
	if errors.Is(err, liner.ErrNotTerminalOutput) { // the output is redirected, so the terminal does the editing
		fmt.Fprint(os.Stderr, text)
		return readLine(t.keys)
	}
	return line, err
}

func readLine(in io.Reader) (string, error) {
	line := make([]byte, 4096) // a terminal delivers a line at a time, of at most this length
	n, err := in.Read(line)
	return strings.TrimSuffix(string(line[:n]), "\n"), err
}

// remember adds to the file at once, so that nothing is lost however the program ends, and sessions do not overwrite each other.
func (t *terminal) remember(query string) {
	const longest = 4000 // liner cannot read back a longer line
	line := strings.ReplaceAll(strings.TrimSpace(query), "\n", " ")
	t.editor.AppendHistory(line)
	if file, err := os.OpenFile(t.history, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		defer file.Close()
		if len(line) < longest {
			fmt.Fprintln(file, line)
		}
	}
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
