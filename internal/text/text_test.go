package text

import "testing"

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"é":                  "é",
		"\xef\xbb\xbfé":      "é",
		"\xff\xfe\xe9\x00":   "é",
		"\xfe\xff\x00\xe9":   "é",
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
