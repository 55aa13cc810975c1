package notation_test

import (
	"slices"
	"strings"
	"testing"

	notation "course/24-notation"
	"course/check"
)

func TestParseAgreesWithTheGrammar(t *testing.T) {
	texts := []string{"Ka1", "Qh8", "Rc3", "Bg6", "i4", "e9", "e0", "Pe4", "Nbxd7", "N1xd7", "Nb1d7", "Nxxd7", "exd5x", "Nbxd77"}
	for _, characters := range check.Sequences(4, "e", "4", "N", "x") {
		texts = append(texts, strings.Join(characters, ""))
	}
	slices.SortStableFunc(texts, func(a, b string) int { return len(a) - len(b) })

	prolog := check.Load(t, program)
	for _, text := range texts {
		check.Same(t, `Parse("`+text+`")`, prolog.Answers("Move", "parse('"+text+"', Move)"), func() string {
			if m, ok := notation.Parse(text); ok {
				return termOf(m)
			}
			return check.NoAnswer
		})
	}
}
