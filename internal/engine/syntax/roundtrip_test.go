package syntax

import (
	"flag"
	"io"
	"math/big"
	"os"
	"testing"

	"pgregory.net/rapid"

	"chessprolog/internal/engine/term"
)

// TestMain fixes the seed of the property tests. The flag -rapid.seed overrides it.
func TestMain(m *testing.M) {
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.checks", "2000") != nil {
		os.Exit(2)
	}
	os.Exit(m.Run())
}

func drawAtom(t *rapid.T) term.Atom {
	awkward := []string{
		"a", "-", "+", `\+`, "*", "^", "=", ":-", ",", "|", ";", "->", "mod", "dynamic", "$", "[]", "{}", "!", "[|]", "♔", "",
	}
	name := rapid.OneOf(rapid.SampledFrom(awkward), rapid.SampledFrom(awkward), rapid.StringN(0, 3, -1)).
		Filter(func(name string) bool { return name != "." }) // a.b is the syntax of dicts
	return term.NewAtom(name.Draw(t, "atom"))
}

func drawTerm(t *rapid.T, vars []term.Term, depth int) term.Term {
	switch kind := rapid.IntRange(-depth*4, 5).Draw(t, "kind"); kind {
	case 0:
		return drawAtom(t)
	case 1:
		return term.Int(rapid.Int64().Draw(t, "integer"))
	case 2:
		return term.FromBig(new(big.Int).Lsh(big.NewInt(rapid.Int64().Draw(t, "large")), 70))
	case 3:
		return term.Float(rapid.Float64().Draw(t, "float"))
	case 4:
		return term.String(rapid.StringN(0, 3, -1).Draw(t, "string"))
	case 5:
		return rapid.SampledFrom(vars).Draw(t, "variable")
	}
	s := term.Blank(drawAtom(t), rapid.SampledFrom([]int{2, 1, 2, 3, 0}).Draw(t, "arity"))
	for i := range s.Args {
		s.Args[i] = drawTerm(t, vars, depth-1)
	}
	return s
}

// checkRoundTrip reports a text of t that does not read back as t.
func checkRoundTrip(d *Dialect, store *term.Store, t term.Term, fail func(format string, args ...any)) {
	for _, style := range []Style{
		{Quoted: true}, {Quoted: true, Spacing: true}, {Quoted: true, IgnoreOps: true, Portable: true},
	} {
		style.FullStop = true
		text := d.Format(t, style)
		if back, err := d.Parse(text, store); err != nil {
			fail("%s is written as %s: %v", canonical(t), text, err)
		} else if !store.Variant(t, back.Term) {
			fail("%s is written as %s, which reads as %s", canonical(t), text, canonical(back.Term))
		}
	}
}

func TestRoundTrip(t *testing.T) {
	d, store := NewDialect(), new(term.Store)
	vars := []term.Term{store.NewVar(), store.NewVar()}
	rapid.Check(t, func(t *rapid.T) { checkRoundTrip(d, store, drawTerm(t, vars, 3), t.Fatalf) })
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"p(X, [a|T]) :- \\+ q(X), (X > -1 -> {T} ; 'a\\x41\\' = \"s\").", "0'a + 0x1f - 1.5e3 * 1_000. ♔.",
		":- dynamic a/1. /* c */ % d", "p(X) :- X <= 3, write (X) != “a”.\nRook(a1",
	} {
		f.Add(seed)
	}
	d := NewDialect()
	f.Fuzz(func(t *testing.T, text string) {
		src, store := TextSource(text), new(term.Store)
		for range len(text) + 1 {
			s, err := d.Read(src, store)
			switch fault, faulty := err.(*Error); {
			case err == io.EOF:
				return
			case faulty && (fault.Message == "" || fault.Kind == "" || fault.Pos.Line < 1 || fault.Pos.Column < 1):
				t.Fatalf("a poor error: %#v", fault)
			case !faulty && term.Walk(s.Term, func(t term.Term) bool { _, dict := term.Match(t, '.', 2); return !dict }):
				checkRoundTrip(d, store, s.Term, t.Fatalf)
				if _, err := d.Parse(d.FormatClause(s.Term, nil, inFindall), store); err != nil {
					t.Fatalf("the listing does not read back: %v", err)
				}
			}
		}
		t.Fatal("the reader does not advance")
	})
}
