package boardfile

import (
	"crypto/rand"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"chessprolog/builtins/board"
)

const sample = "000000N0\n00R00000\n0000Q000\n0p000000\n000000p0\n0000000B\n000K0000\n00000000\n"

// format writes a board as a file, in the manner of sample.
func format(b *board.Board) string {
	var text []byte
	for s := range board.Squares(size) {
		if text = append(text, "0pNBRQK"[b.At(s).Kind]); s.Column == size {
			text = append(text, '\n')
		}
	}
	return string(text)
}

func utf16(order unicode.Endianness, mark unicode.BOMPolicy) string {
	text, _ := unicode.UTF16(order, mark).NewEncoder().String(sample)
	return text
}

func TestWaysOfSaving(t *testing.T) {
	replace := func(old, new string) string { return strings.ReplaceAll(sample, old, new) }
	for name, text := range map[string]string{
		"plain":              sample,
		"CRLF":               replace("\n", "\r\n"),
		"CR":                 replace("\n", "\r"),
		"byte-order mark":    "\uFEFF" + sample,
		"UTF-16LE":           utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":           utf16(unicode.BigEndian, unicode.UseBOM),
		"no final newline":   strings.TrimSpace(sample),
		"blank lines":        "\n" + replace("\n", "\n \n"),
		"title":              "My board\n\n" + sample,
		"Latin-1 title":      "R\xe9ti\n" + sample,
		"title of cells":     "Rook pin\n" + sample,
		"title and one line": "Book\n" + replace("\n", ""),
		"spaces":             replace("", " "),
		"tabs":               replace("", "\t"),
		"commas":             replace("", ","),
		"semicolons":         replace("", "; "),
		"one line":           replace("\n", ""),
		"lower case":         strings.ToLower(sample),
		"upper case":         strings.ToUpper(sample),
		"O":                  replace("0", "O"),
		"o":                  replace("0", "o"),
		"dots":               replace("0", "."),
		"hyphens":            replace("0", "-"),
	} {
		if b, err := Read(strings.NewReader(text), "f"); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if format(b) != sample {
			t.Errorf("%s reads as\n%s", name, format(b))
		}
	}
}

func TestErrors(t *testing.T) {
	once := func(old, new string) string { return strings.Replace(sample, old, new, 1) }
	for _, c := range []struct{ text, want string }{
		{"\n", "f: the file is empty"},
		{once("Q", "X"), "f:3:5: 'X' is not a piece"},
		{once("N", "X"), "f:1:7: 'X' is not a piece"},
		{"Title\r\n" + once("Q", "♕"), "f:4:5: '♕' is not a piece"},
		{once("N", ""), "f:1: expected 8 cells in row 1, found 7"},
		{once("Q", "QQ"), "f:3: expected 8 cells in row 3, found 9"},
		{sample[9:], "f:7: expected 8 rows, but the file ends after row 7"},
		{"Title\n" + sample[9:], "f:8: expected 8 rows, but the file ends after row 7"},
		{sample + "00000000", "f:9: the board already has 8 rows"},
		{"0000K000\n" + sample, "f:9: the board already has 8 rows"},
		{"000K000\n" + sample, "f:1: expected 8 cells in row 1, found 7"},
		{"K......\n" + sample, "f:1: expected 8 cells in row 1, found 7"},
		{strings.Repeat("0", 63), "f:1: expected 8 rows of 8 cells, or 64 cells on one line, found 63"},
		{strings.Repeat("0", 64) + "\n" + sample, "f:2: the board already has 8 rows"},
		{sample + strings.Repeat(" ", MaxBytes), "f: the file is over 1 MB"},
	} {
		if _, err := Read(strings.NewReader(c.text), "f"); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestEndlessInputIsRefused(t *testing.T) {
	if _, err := Read(rand.Reader, "f"); err == nil || !strings.Contains(err.Error(), "over 1 MB") {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add("Title\r\n" + strings.ReplaceAll(sample, "0", ".,"))
	f.Fuzz(func(t *testing.T, text string) {
		b, err := Read(strings.NewReader(text), "f")
		if err != nil {
			return
		}
		if again, err := Read(strings.NewReader(format(b)), "f"); err != nil || format(again) != format(b) {
			t.Fatalf("%s does not read back: %v", format(b), err)
		}
	})
}
