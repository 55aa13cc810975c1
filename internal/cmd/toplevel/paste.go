package toplevel

import (
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/peterh/liner"
)

// Left to itself, liner takes all of a paste into a buffer of its own, where read/1 cannot get at it, and takes
// each tab for a request to complete. So it reads a pipe, which the Keyboard feeds a line at a time.

// pastedTab stands for a tab while liner has the line. It is the en quad, a blank that no keyboard makes.
const pastedTab = "\u2000"

// newEditor returns an editor and the pipe that feeds it, which is nil if the editor reads the terminal itself.
func newEditor() (*liner.State, *os.File) {
	if !editorReadsBytes {
		return liner.NewLiner(), nil
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return liner.NewLiner(), nil
	}
	defer func(terminal *os.File) { os.Stdin = terminal }(os.Stdin)
	os.Stdin = reader // liner has no other way to be given its input
	return liner.NewLiner(), writer
}

// feed sends keys to the editor until done is closed.
func (k *Keyboard) feed(editor *os.File, done <-chan struct{}) {
	for {
		keys, ended := k.nextKeys(done)
		if ended {
			editor.Close()
			return
		}
		_, _ = editor.WriteString(markPastedTabs(keys)) // the reader is never closed
		var pause time.Duration
		if strings.HasSuffix(keys, "\n") {
			pause = time.Second // Enter ends the prompt, unless liner has asked a question of its own
		} else if keys == "" {
			awaitInput(k.File, true)
		}
		select {
		case <-done:
			return
		case <-time.After(pause):
		}
	}
}

// nextKeys returns what has been typed so far, up to the first Enter.
func (k *Keyboard) nextKeys(done <-chan struct{}) (keys string, ended bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	select {
	case <-done:
		return "", false
	default:
	}
	for piece := make([]byte, 4096); !strings.Contains(k.ahead, "\n") && !ended && awaitInput(k.File, false); {
		n, err := k.File.Read(piece)
		k.ahead, ended = k.ahead+string(piece[:n]), err != nil
		k.ahead = strings.ReplaceAll(strings.ReplaceAll(k.ahead, "\r\n", "\n"), "\r", "\n")
	}
	keys = firstLine(k.ahead)
	k.ahead = k.ahead[len(keys):]
	return keys, ended
}

// markPastedTabs tells pasted tabs from typed ones. A person waits to see what Tab completes, so a tab
// that arrives together with more text is pasted. The exception is one between a long word and its bracket,
// as in numl<Tab>(, which nobody pastes and a fast typist on a slow line does send.
func markPastedTabs(keys string) string {
	var marked strings.Builder
	for {
		before, after, found := strings.Cut(keys, "\t")
		if !found || strings.Trim(after, "\t") == "" {
			return marked.String() + keys
		}
		word := before[len(strings.TrimRightFunc(before, isNameCharacter)):]
		if len(word) >= 4 && after[0] == '(' && unicode.IsLower(rune(word[0])) {
			marked.WriteString(before + "\t")
		} else {
			marked.WriteString(before + pastedTab)
		}
		keys = after
	}
}
