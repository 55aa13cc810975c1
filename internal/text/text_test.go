package text

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"é":                  "é",
		"\xef\xbb\xbfé":      "é",
		"\xff\xfe\xe9\x00":   "é",
		"\xfe\xff\x00\xe9":   "é",
		"a\r\nb\rc":          "a\nb\nc",
		"% \xe9":             "% \xe9",
		"\xef\xbb\xbf% \xe9": "% \xe9",
	} {
		if got := Decode([]byte(data)); got != want {
			t.Errorf("%q reads as %q, want %q", data, got, want)
		}
	}
}

func TestShow(t *testing.T) {
	for _, c := range [][2]string{
		{Clip("♔♕♖", 2), "♔♕..."},
		{Clip("♔♕♖", 3), "♔♕♖"},
		{Printable("a\x1b[2J\nb\u202e"), "a [2J b "},
		{PrintableLines("a\x1b\n\tb"), "a \n\tb"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestCheck(t *testing.T) {
	if err := Check("a.md", "é \uFFFD\n"); err != nil {
		t.Error(err)
	}
	for s, want := range map[string]string{
		"é\n♔ \xcf\xf0": "a.md:2:3: the byte 0xCF is not UTF-8",
		"#\x00 \x00":    "a.md:1:2: there is a zero byte here",
	} {
		if err := Check("a.md", s); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", s, err, want)
		}
	}
}
