package draw

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"chessprolog/builtins/board"
)

func twoPieces(size int) *board.Board {
	b := board.New(size)
	b.Put(board.Square{Row: 1, Column: 1}, board.Piece{Colour: board.Black, Kind: board.Knight})
	b.Put(board.Square{Row: 2, Column: 3}, board.Piece{Colour: board.White, Kind: board.King})
	return b
}

func TestText(t *testing.T) {
	for _, c := range []struct {
		size  int
		style Style
		start string
	}{
		{3, IDs, "Board Position:\nbn -- --\n-- -- wk\n-- -- --\n"},
		{3, Letters, "  a b c\n  - - -\n3|n    |\n2|    K|\n1|     |\n  - - -\n"},
		{3, ASCII, "   1 2 3\n1 kN[]()\n2 []()Kg\n3 ()[]()\n"},
		{3, Unicode, "   1 2 3\n1 ♞ ██  \n2 ██  ♔ \n3   ██  \n"},
		{10, Letters, "   a b c d e f g h i j\n   - - - - - - - - - -\n10|n                  |\n 9|    K"},
		{10, ASCII, "                      1\n    1 2 3 4 5 6 7 8 9 0\n 1 kN[]"},
	} {
		var out strings.Builder
		if err := Text(&out, twoPieces(c.size), c.style); err != nil || !strings.HasPrefix(out.String(), c.start) {
			t.Errorf("size %d in %s: %v\n%s", c.size, c.style, err, &out)
		}
	}
}

func TestSVG(t *testing.T) {
	const caption = `</text><b> & "mate"`
	corner, king := board.Square{Row: 1, Column: 1}, board.Square{Row: 2, Column: 3}
	var out strings.Builder
	marks := Marks{Highlights: []board.Square{king}, Arrows: []Arrow{{From: corner, To: king}}, Caption: caption}
	if err := SVG(&out, twoPieces(3), marks); err != nil {
		t.Fatal(err)
	}
	type element struct {
		Class     string `xml:"class,attr"`
		Href      string `xml:"href,attr"`
		X         string `xml:"x,attr"`
		Y         string `xml:"y,attr"`
		Transform string `xml:"transform,attr"`
	}
	var svg struct {
		Caption string    `xml:"text"`
		Labels  []string  `xml:"g>text"`
		Rest    []element `xml:",any"`
	}
	if err := xml.Unmarshal([]byte(out.String()), &svg); err != nil {
		t.Fatal(err)
	}
	if labels := strings.Join(svg.Labels, ""); svg.Caption != caption || labels != "a3b2c1" {
		t.Errorf("the caption is %q and the labels are %q", svg.Caption, labels)
	}
	for _, want := range []element{
		{Href: "#bn", X: "0", Y: "0"},
		{Href: "#wk", X: "200", Y: "100"},
		{Class: "highlight", X: "200", Y: "100"},
		{Class: "arrow", Transform: "translate(50 50) rotate(26.57)"},
	} {
		if !slices.Contains(svg.Rest, want) {
			t.Errorf("no %+v in\n%s", want, &out)
		}
	}
}

func TestLargestSVGIsSmall(t *testing.T) {
	var out strings.Builder
	if err := SVG(&out, twoPieces(board.MaxSize), Marks{}); err != nil || out.Len() > 100_000 {
		t.Errorf("%d bytes, %v", out.Len(), err)
	}
}
