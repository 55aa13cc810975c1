package notation

// Parse is parse/2. It reports false unless the whole text is one move.
func Parse(text string) (Move, bool) {
	letter, rest, isPiece := oneOf("KQRBN", text)
	if !isPiece {
		return pawnMove(text)
	}
	if m, ok := arrival(Move{Kind: kinds[letter]}, rest); ok {
		return m, true
	}
	from, rest, ok := oneOf(files+ranks, rest) // what looked like the start of the square was an origin
	if !ok {
		return Move{}, false
	}
	return arrival(Move{Kind: kinds[letter], From: from}, rest)
}

func pawnMove(text string) (Move, bool) {
	if m, ok := arrival(Move{Kind: "pawn"}, text); ok {
		return m, !m.Takes
	}
	from, rest, isFile := oneOf(files, text)
	m, ok := arrival(Move{Kind: "pawn", From: from}, rest)
	return m, isFile && ok && m.Takes
}

// arrival reads an action and a square, which must end the text.
func arrival(m Move, text string) (Move, bool) {
	_, text, m.Takes = oneOf("x", text)
	to, rest, ok := square(text)
	m.To = to
	return m, ok && rest == ""
}
