//go:build unix

package toplevel

import (
	"bytes"
	"os"

	"golang.org/x/sys/unix"
)

const editorReadsBytes = true

// device is what a Keyboard keeps for one system. Unix needs nothing.
type device struct{}

// endRead has nothing to do: readTyped reads only what has arrived, and soon sees that its turn is over.
func (*device) endRead() {}

func (k *Keyboard) readTyped(p []byte) (int, error) {
	for turn := k.turn.Load(); ; {
		ready := awaitInput(k.File, true)
		if k.turn.Load() != turn {
			return 0, nil
		}
		if ready {
			n, err := k.File.Read(p)
			if len(p) > 1 { // the end of a long paste came while the terminal left Enter as it is
				copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
			}
			return n, err
		}
	}
}

// awaitInput reports whether a read would return at once. If patient, it waits a moment for that.
func awaitInput(file *os.File, patient bool) bool {
	var readable unix.FdSet
	var wait unix.Timeval
	if patient {
		wait.Usec = 100_000
	}
	fd := int(file.Fd())
	readable.Set(fd)
	n, err := unix.Select(fd+1, &readable, nil, nil, &wait)
	return err != unix.EINTR && (err != nil || n > 0)
}
