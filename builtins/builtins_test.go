package builtins_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"chessprolog/builtins"
	"chessprolog/internal/fixture"
	"chessprolog/prolog"
)

func newInterpreter(t *testing.T, options prolog.Options) *prolog.Interpreter {
	t.Helper()
	p := prolog.New(options)
	if err := p.Install(builtins.Library()); err != nil {
		t.Fatal(err)
	}
	return p
}

// transcript returns what a query prints, and then its answers, a line each.
// An error appears as its formal term.
func transcript(t *testing.T, p *prolog.Interpreter, out *strings.Builder, query string) string {
	t.Helper()
	out.Reset()
	answers := 0
	for answer, err := range p.Query(t.Context(), query) {
		answers++
		text := "true"
		if thrown, ok := errors.AsType[*prolog.Error](err); ok {
			_, parts, _ := prolog.AsCompound(thrown.Term)
			text = "error: " + prolog.Format(parts[0])
		} else if err != nil {
			t.Fatalf("%s: %v", query, err)
		} else if bindings := answer.String(); bindings != "" {
			text = bindings
		}
		fmt.Fprintln(out, text)
	}
	if answers == 0 {
		fmt.Fprintln(out, "false")
	}
	p.Once(t.Context(), "flush_output")
	return strings.TrimSpace(out.String())
}

// TestQueries runs testdata/*.txtar. Each case is a program, and then queries
// that start with ?-, each followed by its transcript.
func TestQueries(t *testing.T) {
	for _, c := range fixture.Read(t, "testdata/*.txtar") {
		t.Run(c.Name, func(t *testing.T) {
			var out strings.Builder
			p := newInterpreter(t, prolog.Options{Stdout: &out, Stderr: &out})
			parts := strings.Split("\n"+c.Text, "\n?- ")
			if err := p.ConsultText(t.Context(), c.Name, parts[0]); err != nil {
				t.Fatal(err, &out)
			}
			for _, part := range parts[1:] {
				query, want, _ := strings.Cut(part, "\n")
				want, _, _ = strings.Cut(want, "\n\n") // what follows a blank line is comment
				if got := transcript(t, p, &out, query); got != strings.TrimSpace(want) {
					t.Errorf("?- %s\ngot:\n%s\nwant:\n%s", query, got, want)
				}
			}
		})
	}
}

func TestSandboxKeepsFilesClosed(t *testing.T) {
	var out strings.Builder
	p := newInterpreter(t, prolog.Options{Stdout: &out, Sandbox: true})
	t.Chdir(t.TempDir())
	for _, query := range []string{
		"read_board(f, _)", "view_board(f, ascii)", "pgn_game(f, _)", "epd_position(f, _, _)",
		"board_svg(1, [], f, [])", "initial_position(P), board_svg(P, f, [])",
	} {
		if got := transcript(t, p, &out, query); !strings.HasPrefix(got, "error: permission_error(") {
			t.Errorf("%s: %s", query, got)
		}
	}
	if _, err := os.Stat("f"); err == nil {
		t.Error("board_svg/4 made its file")
	}
}

// endlessComment is a PGN file whose first comment never ends.
type endlessComment struct{}

func (endlessComment) Read(buffer []byte) (int, error) { return copy(buffer, "{ and so on"), nil }

func TestLongWorkStopsWithItsContext(t *testing.T) {
	for _, work := range []string{"perft(P, 30, _)", "mate_in(P, 30, _)", "pgn_game(-, _)", "epd_position(-, _, _)"} {
		ctx, cancel := context.WithCancel(t.Context())
		p := newInterpreter(t, prolog.Options{Stdin: endlessComment{}})
		p.Install(prolog.Library{Builtins: []prolog.Builtin{{
			Modes: "cancel is det",
			Func:  func(*prolog.Call) bool { go cancel(); return true },
		}}})
		if _, err := p.Once(ctx, "initial_position(P), cancel, "+work); !errors.Is(err, context.Canceled) {
			t.Errorf("%s ended with %v", work, err)
		}
	}
}
