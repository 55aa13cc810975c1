//go:build unix

package toplevel

import (
	"os"

	"golang.org/x/sys/unix"
)

// awaitInput waits a moment, and reports whether a read would return at once.
func awaitInput(file *os.File) bool {
	var readable unix.FdSet
	fd := int(file.Fd())
	readable.Set(fd)
	n, err := unix.Select(fd+1, &readable, nil, nil, &unix.Timeval{Usec: 100_000})
	return err != unix.EINTR && (err != nil || n > 0)
}
