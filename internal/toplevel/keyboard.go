package toplevel

import (
	"os"
	"sync/atomic"
)

// Keyboard is a terminal's input, shared by Prolog and the line editor. A read
// that Ctrl-C has abandoned can be withdrawn, so that it does not swallow the next query.
type Keyboard struct {
	*os.File
	turn atomic.Int64
}

// Read returns nothing, and no error, if it is withdrawn.
func (k *Keyboard) Read(p []byte) (int, error) {
	for turn := k.turn.Load(); ; {
		ready := awaitInput(k.File)
		if k.turn.Load() != turn {
			return 0, nil
		}
		if ready {
			return k.File.Read(p)
		}
	}
}

func (k *Keyboard) withdraw() { k.turn.Add(1) }
