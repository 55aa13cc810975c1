package pgn

import "strings"

// resultOf returns the standard spelling of a result, or "" if text is not one.
func resultOf(text string) string {
	switch text {
	case "1-0", "1–0", "1:0":
		return "1-0"
	case "0-1", "0–1", "0:1":
		return "0-1"
	case "1/2-1/2", "1/2–1/2", "1/2", "½-½", "½–½", "½:½":
		return "1/2-1/2"
	case "*":
		return "*"
	}
	return ""
}

// withoutNumber strips a move number, which may lack its dot: 12. 12... 12… 12
func withoutNumber(text string) string {
	digits := 0
	for digits < len(text) && isDigit(text[digits]) {
		digits++
	}
	rest := strings.TrimPrefix(text[digits:], "…")
	for strings.HasPrefix(rest, ".") {
		rest = rest[1:]
	}
	if rest == text[digits:] && rest != "" {
		return text // such as 0-0
	}
	return rest
}

// isAnnotation reports whether a word is a remark on the game, and not a move.
func isAnnotation(text string) bool {
	switch {
	case text == "":
		return true
	case text == "N", text == "TN": // a novelty
		return true
	case len(text) > 1 && isDigit(text[len(text)-1]) && text[0] != '$': // most moves, quickly
		return false
	case text == "--": // a null move, which no rule allows
		return false
	case strings.HasPrefix(text, "$"):
		return strings.Trim(text[1:], "0123456789") == ""
	}
	switch strings.Trim(text, "!?+-#=/~±∓∞⩲⩱–−") {
	case "", "e.p.", "e.p", "ep":
		return true
	}
	return false
}
