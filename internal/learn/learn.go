// Package learn is the command `chessprolog learn`.
package learn

import (
	"fmt"
	"os"

	"chessprolog/internal/session"
	"chessprolog/prolog"
)

// Main runs the command, and returns its exit status.
func Main([]string, []prolog.Library) int {
	fmt.Fprintln(os.Stderr, "error: learn is not built yet")
	return session.StatusError
}
