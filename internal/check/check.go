// Package check is the command `chessprolog check`.
package check

import (
	"fmt"
	"os"

	"chessprolog/internal/session"
	"chessprolog/prolog"
)

// Main runs the command, and returns its exit status.
func Main([]string, []prolog.Library) int {
	fmt.Fprintln(os.Stderr, "error: check is not built yet")
	return session.StatusError
}
