package terms_test

import (
	"fmt"
	"slices"
	"testing"

	terms "course/19-terms"
	"course/check"
	"course/reader"
)

func TestPiecesAgreesWithProlog(t *testing.T) {
	inputs := []string{"wk", "[wk]", "[[wk,1,2]|x]", "[[wk,1,2|x]]", "[f(wk,1,2)]", "[[wk,1,2],x]", "[[wk,1,2],[bn,3,4]]", "[]"}
	for _, parts := range check.Sequences(4, "wk", "1", "2", "X") {
		inputs = append(inputs, "["+check.List(parts)+"]")
	}
	slices.SortStableFunc(inputs, func(a, b string) int { return len(a) - len(b) })

	prolog := check.Load(t, program)
	for _, text := range inputs {
		check.Same(t, "Pieces of "+text, prolog.Answers("Pieces", "pieces("+text+", Pieces)"), func() string {
			pieces, ok := terms.Pieces(reader.Term(text))
			if !ok {
				return check.NoAnswer
			}
			var texts []string
			for _, p := range pieces {
				texts = append(texts, fmt.Sprintf("piece(%s,%d,%d)", p.ID, p.Row, p.Column))
			}
			return check.List(texts)
		})
	}
}
