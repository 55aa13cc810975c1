package toplevel

import (
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
)

// Keyboard is a terminal's input, shared by Prolog and the line editor. What is pasted after a query goes to
// whichever asks first. A read that Ctrl-C has abandoned can be withdrawn, so that it does not swallow the next query.
type Keyboard struct {
	*os.File
	device
	turn atomic.Int64 // counts the withdrawals

	mu    sync.Mutex
	rest  string // what followed the query on its line
	ahead string // the lines after that, which are not yet on the screen
}

// Read returns nothing, and no error, if it is withdrawn. A read of one byte is for a single key.
func (k *Keyboard) Read(p []byte) (int, error) {
	if n, err := k.readPasted(p); n > 0 || err != nil {
		return n, err
	}
	return k.readTyped(p)
}

func (k *Keyboard) readPasted(p []byte) (n int, err error) {
	const controlD = "\x04" // typed ahead, while the terminal gave it no meaning
	k.mu.Lock()
	defer k.mu.Unlock()
	switch {
	case len(p) == 1: // the next query must not be spent as keys, but a ; can only be one
		if after, ok := strings.CutPrefix(strings.TrimLeft(k.ahead, " \n"), ";"); ok {
			n, k.ahead = copy(p, ";"), after
		}
	case k.rest != "":
		n = copy(p, k.rest)
		k.rest = k.rest[n:]
	case strings.HasPrefix(k.ahead, controlD):
		k.ahead, err = k.ahead[len(controlD):], io.EOF
	case k.ahead != "":
		line, _, _ := strings.Cut(firstLine(k.ahead), controlD)
		n = copy(p, line)
		k.ahead = k.ahead[n:]
		_, _ = os.Stdout.Write(p[:n]) // an echo, as of a line typed now
	}
	return n, err
}

// firstLine includes the newline, if there is one.
func firstLine(text string) string {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}

// swapRest stores what follows a query on its line, and returns what Prolog has left of the last such text.
func (k *Keyboard) swapRest(rest string) (old string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	old, k.rest = k.rest, rest
	return old
}

// discard drops the rest of a paste, as the terminal drops its own input at Ctrl-C.
func (k *Keyboard) discard() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.rest, k.ahead = "", ""
}

// Withdraw ends the read that is under way, if there is one.
func (k *Keyboard) Withdraw() {
	k.turn.Add(1)
	k.endRead()
}
