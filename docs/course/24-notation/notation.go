// Package notation reads and writes chess moves such as Nbd7, as the grammar in notation.pl does.
package notation

import "strings"

// Move is the term move(Kind, From, Action, To).
type Move struct {
	Kind  string // king, queen, rook, bishop, knight or pawn
	From  string // a file, a rank, or "" for none
	Takes bool
	To    string // a square, such as d7
}

const (
	files = "abcdefgh"
	ranks = "12345678"
)

// kinds has the name for each letter.
var kinds = map[string]string{"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight"}

// oneOf reads one of the characters from the start of text.
func oneOf(characters, text string) (found, rest string, ok bool) {
	if text == "" || !strings.Contains(characters, text[:1]) {
		return "", text, false
	}
	return text[:1], text[1:], true
}

// square is square//1.
func square(text string) (name, rest string, ok bool) {
	file, rest, isFile := oneOf(files, text)
	rank, rest, isRank := oneOf(ranks, rest)
	if !isFile || !isRank {
		return "", text, false
	}
	return file + rank, rest, true
}
