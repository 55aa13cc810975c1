// Content prints, as JSON, what the playground's build needs from the Go side:
// the manual and the shapes of the pieces. It runs at the top of the clone.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/web/internal/service"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run() error {
	show, showErr := os.ReadFile("show.pl")
	facts, factsErr := os.ReadFile("facts.pl")
	var picture strings.Builder
	p, err := launch.New(host.Options{Stdout: &picture}, service.Libraries(string(show), string(facts)))
	if err := errors.Join(showErr, factsErr, err); err != nil {
		return err
	}
	if _, err := p.Once(context.Background(), "initial_board(Pieces), board_svg(8, Pieces, -, [])"); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(struct {
		Manual  []host.Entry
		Picture string
	}{p.Manual(), picture.String()})
}
