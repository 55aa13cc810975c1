package pgn

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"chessprolog/builtins/internal/chess"
	"chessprolog/internal/text"
)

// resultOf returns the standard spelling of a result, or "" if text is not one.
func resultOf(text string) string {
	switch text {
	case "1-0", "1–0", "1:0":
		return "1-0"
	case "0-1", "0–1", "0:1":
		return "0-1"
	case "1/2-1/2", "1/2–1/2", "1/2:1/2", "1/2", "½-½", "½–½", "½:½",
		"0.5-0.5", "0.5–0.5", "0.5:0.5", "0,5-0,5", "0,5–0,5", "0,5:0,5":
		return "1/2-1/2"
	case "*":
		return "*"
	}
	return ""
}

// startsSpacedResult reports whether a word may be the first of a result with spaces in it, such as 1 - 0.
func startsSpacedResult(text string) bool {
	const half = "½"
	startsAsScore := text[0] == '0' || text[0] == '1' || text[0] == half[0]
	if !startsAsScore || text[len(text)-1] == '.' {
		return false
	}
	switch strings.TrimRight(text, "-–:") {
	case "0", "1", "1/2", "½", "0.5", "0,5":
		return true
	}
	return false
}

// gluedResult returns where a result starts that follows a move without a space, as in Qh4#0-1, or 0.
func gluedResult(text string) int {
	last := len(text) - 1
	if last < len("e4") {
		return 0
	}
	if '2' < text[last] && text[last] < utf8.RuneSelf { // no result ends so
		return 0
	}
	if 'a' <= text[last-1] && text[last-1] <= 'h' { // the word ends with a square
		return 0
	}
	if resultOf(text) != "" {
		return 0
	}
	for i := len("e4"); i < last; i++ {
		if resultOf(text[i:]) != "" {
			return i
		}
	}
	return 0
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
	lacksDot := len(rest) == len(text)-digits && rest != ""
	if lacksDot || chess.IsNullText(text) {
		return text // such as 0-0
	}
	return rest
}

// splitWord parts a word into its move and the annotations after that, as in Nf3!? or Nf3+-. Either may be empty.
func splitWord(text string) (move, signs string) {
	if isLetter(text[0]) && isDigit(text[len(text)-1]) {
		return text, "" // as most moves are
	}
	text = withoutNumber(text)
	switch {
	case text == "":
		return "", ""
	case text == "N", text == "TN", text == "RR", text == "D":
		return "", text
	case text[0] == '$' && strings.Trim(text[1:], "0123456789") == "":
		return "", text
	case strings.TrimRight(text, "!?") == "--":
		return text[:2], text[2:]
	}
	const marks = "!?+-#=/~±∓∞⩲⩱–−□"
	move = strings.TrimRight(text, marks)
	if endsWithNovelty(move) {
		move = strings.TrimRight(move[:len(move)-1], marks)
	}
	signs = text[len(move):]
	if move == "e.p." || move == "e.p" || move == "ep" {
		move = ""
	}
	return move, signs
}

// endsWithNovelty reports whether a move has an N after it that is no promotion, as Bb5N and e8=Q!N do.
func endsWithNovelty(move string) bool {
	before, ok := strings.CutSuffix(move, "N")
	if !ok || len(before) < len("e4") {
		return false
	}
	last := before[len(before)-1]
	if strings.IndexByte("234567+!?O", last) >= 0 {
		return true
	}
	return strings.IndexByte("KQRBN", before[0]) >= 0 && isDigit(last)
}

// parseMove is ParseSAN for files that may also name pieces in lower case.
// There bc4 is the pawn's capture if there is one.
func parseMove(p *chess.Position, text string) (m chess.Move, lowerCase bool, err error) {
	m, err = p.ParseSAN(text)
	if err != nil && strings.IndexByte("kqrbn", text[0]) >= 0 {
		if m, err := p.ParseSAN(strings.ToUpper(text[:1]) + text[1:]); err == nil {
			return m, true, nil
		}
	}
	return m, false, err
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// glyphs holds the annotations that have signs, with their numbers. A sign stands before any shorter one that ends it.
var glyphs = [...]struct {
	sign string
	nag  int
}{
	{"!!", 3}, {"??", 4}, {"!?", 5}, {"?!", 6}, {"!", 1}, {"?", 2}, {"□", 7}, {"∞", 13}, {"~", 13},
	{"+/=", 14}, {"+=", 14}, {"⩲", 14}, {"=/+", 15}, {"=+", 15}, {"⩱", 15}, {"=", 10},
	{"+/-", 16}, {"±", 16}, {"-/+", 17}, {"∓", 17}, {"+--", 20}, {"--+", 21}, {"+-", 18}, {"-+", 19},
	{"RR", 145}, {"N", 146}, {"D", 220},
}

// nagsOf returns the numbers of the annotations that splitWord has found. It
// reads from the right, since a + on the left may be a check.
func nagsOf(signs string) (nags []int) {
	if signs == "+" || signs == "#" {
		return nil
	}
	if number, ok := strings.CutPrefix(signs, "$"); ok {
		if nag, err := strconv.Atoi(number); err == nil {
			return []int{nag}
		}
	}
	for signs = strings.ReplaceAll(strings.ReplaceAll(signs, "–", "-"), "−", "-"); signs != ""; {
		length := 1
		for _, glyph := range glyphs {
			if strings.HasSuffix(signs, glyph.sign) {
				nags, length = append(nags, glyph.nag), len(glyph.sign)
				break
			}
		}
		signs = signs[:len(signs)-length]
	}
	slices.Reverse(nags)
	return nags
}

// oneLine returns s with one space for each run of white space and control characters, and none at the ends.
func oneLine(s string) string {
	s = strings.Trim(s, " ")
	for i, c := range []byte(s) {
		isPrintable := ' ' <= c && c <= '~'
		if !isPrintable || (c == ' ' && s[i+1] == ' ') {
			return strings.Join(strings.Fields(text.Printable(s)), " ")
		}
	}
	return s
}

// excerpt returns as much of a word or a line as a message shows.
func excerpt(s string) string { return text.Clip(s, maxWord) }
