package board

// Colour is one of the two sides.
type Colour uint8

// White plays upward, toward row 1, and Black downward.
const (
	White Colour = iota
	Black
)

// Other returns the opposing side.
func (c Colour) Other() Colour { return c ^ 1 }

// String returns "white" or "black".
func (c Colour) String() string { return colourNames[c] }

var colourNames = [...]string{White: "white", Black: "black"}

// Kind is what a piece is, whatever its colour. The zero Kind is no piece.
type Kind uint8

// The six kinds of piece.
const (
	Pawn Kind = iota + 1
	Knight
	Bishop
	Rook
	Queen
	King
)

// String returns the kind's name in lower case, or "none" for the zero Kind.
func (k Kind) String() string { return kindNames[k] }

var kindNames = [...]string{"none", "pawn", "knight", "bishop", "rook", "queen", "king"}

// Piece is what stands on a square. The zero Piece is an empty square.
type Piece struct {
	Colour Colour
	Kind   Kind
}

// IsEmpty reports whether p stands for an empty square.
func (p Piece) IsEmpty() bool { return p.Kind == 0 }

// String returns the identifier that show/2 uses: "wk", "bn", or "--" for an
// empty square.
func (p Piece) String() string { return identifiers[p.Colour][p.Kind] }

var identifiers = [...][King + 1]string{
	White: {"--", "wp", "wn", "wb", "wr", "wq", "wk"},
	Black: {"--", "bp", "bn", "bb", "br", "bq", "bk"},
}

// Letter returns the piece's letter, a capital for White, or a space for an
// empty square.
func (p Piece) Letter() byte { return pieceLetters[p.Colour][p.Kind] }

var pieceLetters = [...]string{White: " PNBRQK", Black: " pnbrqk"}

// ParsePiece returns the piece with an identifier such as "wk" or "bn".
func ParsePiece(id string) (Piece, bool) {
	for colour := White; colour <= Black; colour++ {
		for kind := Pawn; kind <= King; kind++ {
			if identifiers[colour][kind] == id {
				return Piece{colour, kind}, true
			}
		}
	}
	return Piece{}, false
}
