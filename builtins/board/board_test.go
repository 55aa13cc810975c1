package board

import (
	"flag"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// TestMain fixes the properties' seed. -rapid.seed=0 draws a new one.
func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func square(t *testing.T, name string) Square {
	t.Helper()
	s, ok := ParseSquare(8, name)
	if !ok {
		t.Fatalf("%q is not a square", name)
	}
	return s
}

func TestCheck(t *testing.T) {
	b := New(8)
	for name, id := range map[string]string{
		"a1": "wr", "a2": "wp", "a3": "bn", "c1": "wb", "d1": "wq", "e1": "wk", "g1": "wn",
		"e2": "wp", "f3": "bp", "d5": "bp", "f2": "wp", "h8": "wp",
	} {
		p, _ := ParsePiece(id)
		b.Put(square(t, name), p)
	}
	for _, c := range []struct {
		from, to string
		reason   Reason
		culprit  string
	}{
		{"g1", "f3", Allowed, ""},
		{"e2", "e3", Allowed, ""},
		{"d5", "d4", Allowed, ""},
		{"d1", "d5", Allowed, ""},
		{"c1", "a3", Allowed, ""},
		{"e1", "d2", Allowed, ""},
		{"i1", "a9", OffBoard, "i1"},
		{"h8", "h9", OffBoard, "h9"},
		{"e4", "e4", EmptySquare, "e4"},
		{"e1", "e1", SameSquare, "e1"},
		{"g1", "e2", OwnPiece, "e2"},
		{"e2", "e4", WrongShape, "e2"},
		{"e2", "f3", WrongShape, "e2"},
		{"d5", "d6", WrongShape, "d5"},
		{"e1", "e3", WrongShape, "e1"},
		{"a1", "b2", WrongShape, "a1"},
		{"c1", "c2", WrongShape, "c1"},
		{"a2", "a3", Blocked, "a3"},
		{"a1", "a8", Blocked, "a2"},
		{"d1", "d6", Blocked, "d5"},
	} {
		want := Verdict{}
		if c.reason != Allowed {
			want = Verdict{c.reason, square(t, c.culprit), b.At(square(t, c.culprit))}
		}
		if got := b.Check(square(t, c.from), square(t, c.to)); got != want {
			t.Errorf("%s to %s: got %v, want %v", c.from, c.to, got, want)
		}
	}
}

func TestTargetsAreWhatCheckAllows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := New(rapid.IntRange(1, 11).Draw(t, "size"))
		squares := slices.Collect(Squares(b.Size()))
		for _, s := range rapid.SliceOf(rapid.SampledFrom(squares)).Draw(t, "occupied") {
			b.Put(s, Piece{Colour(rapid.IntRange(0, 1).Draw(t, "colour")), Kind(rapid.IntRange(1, 6).Draw(t, "kind"))})
		}
		for _, from := range squares {
			want := slices.DeleteFunc(slices.Clone(squares), func(to Square) bool {
				return b.Check(from, to).Reason != Allowed
			})
			if got := b.Targets(from); !slices.Equal(got, want) {
				t.Fatalf("from %v: Targets gives %v, Check allows %v", from, got, want)
			}
		}
	})
}

func TestSquareNames(t *testing.T) {
	for size := 1; size <= MaxNamedSize; size++ {
		for s := range Squares(size) {
			if got, ok := ParseSquare(size, s.Name(size)); !ok || got != s {
				t.Errorf("size %d: %v is named %s, which reads as %v", size, s, s.Name(size), got)
			}
		}
	}
	if got := square(t, "A8"); got != (Square{1, 1}) {
		t.Errorf("A8 is %v", got)
	}
	for _, name := range []string{"", "a", "4e", "a01", "a+1", "a-1", "é4", "e4 ", "[1", "a99999999999999999999"} {
		if s, ok := ParseSquare(8, name); ok {
			t.Errorf("%q reads as %v", name, s)
		}
	}
}
