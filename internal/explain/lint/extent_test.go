package lint

import (
	"strings"
	"testing"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

func TestEndOfATerm(t *testing.T) {
	for _, written := range []string{
		"wk", "-1.5", "X - 1", "0'(", `f(a, [b|T], ")")`, "f(a /* ) */, b)",
		`'\x265A\'`, "f(\"two \\c\n  lines)\")",
	} {
		f := &file{text: "p(" + written + ", 'next')."}
		sentence, err := syntax.NewDialect().Read(syntax.TextSource(f.text), new(term.Store))
		if err != nil {
			t.Fatal(err)
		}
		first := sentence.Layout.Args[0]
		if got := strings.TrimSuffix(f.from(first.Pos), f.from(f.end(first))); got != written {
			t.Errorf("%s is taken to be %s", written, got)
		}
	}
}
