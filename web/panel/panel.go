// Package panel serves the playground's requests on standard input and output, one JSON value a line.
// The extension for VS Code runs each query in such a process, and so gets the page's own answers and boards.
// web/src/engine/protocol.ts has the types.
package panel

import (
	"bufio"
	"fmt"
	"os"

	"chessprolog/prolog"
	"chessprolog/web/internal/service"
)

// Command is the argument that starts it. It is for the extension alone, so the help leaves it out.
const Command = "editor-panel"

// Main serves requests until the input ends, and returns the exit status.
func Main(libraries []prolog.Library) int {
	const longestRequest = 16 << 20
	engine := service.New(libraries, func(event string) { fmt.Println(event) })
	requests := bufio.NewScanner(os.Stdin)
	requests.Buffer(nil, longestRequest)
	for requests.Scan() {
		engine.Handle(requests.Text())
	}
	if err := requests.Err(); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		return 2
	}
	return 0
}
