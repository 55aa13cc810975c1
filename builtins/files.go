package builtins

import (
	"errors"
	"fmt"
	"io/fs"

	"chessprolog/prolog"
)

// standardStream, in place of a path, means the current input or output.
const standardStream = "-"

func checkOutput(c *prolog.Call, err error) { checkFile(c, "write", "the output", err) }

// checkFile raises an I/O error if reading or writing a file went wrong.
func checkFile(c *prolog.Call, operation, path string, err error) {
	if err == nil {
		return
	}
	c.Poll() // an interrupted read is not the file's fault
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	c.Throw(prolog.Compound("io_error", prolog.Atom(operation), prolog.Atom(path)),
		fmt.Sprintf("cannot %s %s: %v", operation, path, err))
}
