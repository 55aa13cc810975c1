package draw

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"chessprolog/builtins/board"
	"chessprolog/internal/text"
)

// Marks is what a picture shows beside the pieces.
type Marks struct {
	Highlights []board.Square
	Arrows     []Arrow
	Caption    string
	From       board.Colour // the side at the bottom
}

// Arrow points from one square to another. From a square to itself, it is a ring.
type Arrow struct {
	From, To board.Square
	Colour   string // empty, or such that IsColour is true
}

const (
	unit = 100 // the side of a square

	paper          = "#ffffff"
	ink            = "#1c1b19"
	lightSquare    = "#efdcb8"
	darkSquare     = "#b58a62"
	highlightPaint = "#f5e021"
	arrowPaint     = "#1565c0"
)

// SVG writes the board as a picture with coordinates.
func SVG(w io.Writer, b *board.Board, marks Marks) error {
	p := picture{bufio.NewWriter(w), b.Size(), marks.From} // the writer keeps the first error until Flush
	p.open(marks.Caption)
	p.squares()
	for _, s := range marks.Highlights {
		x, y := p.corner(s)
		p.line(`<rect class="highlight" x="%d" y="%d" width="%d" height="%[3]d" fill="%s" opacity="0.6"/>`,
			x, y, unit, highlightPaint)
	}
	p.line(`<rect width="%d" height="%[1]d" fill="none" stroke="%s" stroke-width="%d"/>`,
		p.side(), ink, p.fontSize()/10)
	p.coordinates()
	p.pieces(b)
	for _, a := range marks.Arrows {
		p.arrow(a)
	}
	p.caption(marks.Caption)
	p.line(`</svg>`)
	return p.out.Flush()
}

type picture struct {
	out  *bufio.Writer
	size int
	from board.Colour
}

func (p picture) line(format string, args ...any) { fmt.Fprintf(p.out, format+"\n", args...) }

// place returns how far down a row is drawn, or how far to the right a column, from 1.
func (p picture) place(n int) int {
	if p.from == board.Black {
		return p.size + 1 - n
	}
	return n
}

func (p picture) corner(s board.Square) (x, y int) {
	return (p.place(s.Column) - 1) * unit, (p.place(s.Row) - 1) * unit
}

func (p picture) side() int { return p.size * unit }

// fontSize grows with the board, so that the coordinates can be read when the
// whole picture is on a slide.
func (p picture) fontSize() int { return max(32, p.side()/45) }

// margin leaves room for the longest number beside a row.
func (p picture) margin() int { return p.fontSize() * (2*len(strconv.Itoa(p.size)) + 3) / 3 }

func (p picture) open(caption string) {
	margin := p.margin()
	width := p.side() + 2*margin
	height, title := width, fmt.Sprintf("Chessboard, %d by %[1]d", p.size)
	if caption != "" {
		height, title = height+2*p.fontSize(), caption
	}
	scale := min(0.6, 1200/float64(width))
	p.line(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"`+
		` width="%.0f" height="%.0f" viewBox="%d %[3]d %d %d"`+
		` role="img" font-family="sans-serif" text-anchor="middle">`,
		float64(width)*scale, float64(height)*scale, -margin, width, height)
	p.line(`<title>%s</title>`, escape(title))
	p.line(`<rect x="%d" y="%[1]d" width="%d" height="%d" fill="%s"/>`, -margin, width, height, paper)
}

// squares draws the dark squares as one path of crossing stripes, filled where
// they do not overlap, so the file grows with the side and not with the area.
func (p picture) squares() {
	side := p.side()
	p.line(`<rect width="%d" height="%[1]d" fill="%s"/>`, side, lightSquare)
	var stripes strings.Builder
	for at := unit; at < side; at += 2 * unit {
		fmt.Fprintf(&stripes, "M%[1]d 0h%[2]dV%[3]dh-%[2]dZM0 %[1]dv%[2]dH%[3]dv-%[2]dZ", at, unit, side)
	}
	p.line(`<path d="%s" fill="%s" fill-rule="evenodd"/>`, stripes.String(), darkSquare)
}

// coordinates labels every row and column while there is room, and every
// fifth, tenth and so on after that.
func (p picture) coordinates() {
	every := 1
	for _, step := range []int{5, 10, 25, 50, 100} {
		if p.size > 30*every {
			every = step
		}
	}
	font := p.fontSize()
	p.line(`<g font-size="%d" fill="%s">`, font, ink)
	for n := every; n <= p.size; n += every {
		middle := p.place(n)*unit - unit/2
		p.line(`<text x="%d" y="%d">%s</text>`, middle, p.side()+font*6/5, columnLabel(p.size, n))
		p.line(`<text x="%d" y="%d" text-anchor="end">%s</text>`, -font/2, middle+font/3, rowLabel(p.size, n))
	}
	p.line(`</g>`)
}

func (p picture) pieces(b *board.Board) {
	var defined [2][board.King + 1]bool
	for s, piece := range b.Pieces() {
		if !defined[piece.Colour][piece.Kind] {
			defined[piece.Colour][piece.Kind] = true
			p.define(piece)
		}
		x, y := p.corner(s)
		p.line(`<use xlink:href="#%v" x="%d" y="%d"/>`, piece, x, y)
	}
}

func (p picture) define(piece board.Piece) {
	fill, details := paper, ink
	if piece.Colour == board.Black {
		fill, details = "#3a3835", "#e8e4dc"
	}
	shape := shapes[piece.Kind]
	p.line(`<defs><g id="%v" fill="%s" stroke="%s" stroke-width="3" stroke-linejoin="round" stroke-linecap="round">%s`,
		piece, fill, ink, shape.body)
	if shape.details != "" {
		p.line(`<path d="%s" fill="none" stroke="%s"/>`, shape.details, details)
	}
	p.line(`</g></defs>`)
}

// arrow draws one polygon along the x axis, and turns it into place. It starts
// off the centre, to leave the piece that moves in view.
func (p picture) arrow(a Arrow) {
	x, y := p.corner(a.From)
	x, y = x+unit/2, y+unit/2
	paint := cmp.Or(a.Colour, arrowPaint)
	if a.From == a.To {
		p.line(`<circle class="arrow" cx="%d" cy="%d" r="45" fill="none" stroke="%s" stroke-width="8" opacity="0.8"/>`,
			x, y, paint)
		return
	}
	right, down := float64(p.place(a.To.Column)-p.place(a.From.Column)), float64(p.place(a.To.Row)-p.place(a.From.Row))
	tip := math.Hypot(right, down)*unit - 8
	p.line(`<path class="arrow" d="M30 -8H%.0[1]fV-21L%.0[2]f 0L%.0[1]f 21V8H30Z"`+
		` transform="translate(%[3]d %[4]d) rotate(%.2[5]f)" fill="%[6]s" opacity="0.8"/>`,
		tip-36, tip, x, y, math.Atan2(down, right)*180/math.Pi, paint)
}

// caption shrinks a long text to the picture's width.
func (p picture) caption(text string) {
	if text == "" {
		return
	}
	font := min(float64(p.fontSize())*1.1, 1.6*float64(p.side()+p.margin())/float64(utf8.RuneCountInString(text)))
	p.line(`<text x="%d" y="%d" font-size="%.1f" fill="%s">%s</text>`,
		p.side()/2, p.side()+p.margin()+p.fontSize()*6/5, font, ink, escape(text))
}

// escape keeps a user's text from being read as markup, and blanks out the
// characters that XML forbids.
func escape(s string) string {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\uFFFE", " ", "\uFFFF", " ").
		Replace(text.Printable(s))
}
