package terms_test

import (
	"testing"

	terms "course/19-terms"
	"course/check"
	"course/reader"
)

func TestFormatAgreesWithWrite(t *testing.T) {
	prolog := check.Load(t, "")
	for _, text := range check.Terms(5, "a", "12", "[]") {
		check.Same(t, "Format of "+text, prolog.Output("write("+text+")"), func() string {
			return terms.Format(reader.Term(text))
		})
	}
}

func TestFormatOfVariables(t *testing.T) {
	for _, text := range []string{"X", "h(X,Y,X)", "[a,b|Rest]"} {
		check.Want(t, "Format of "+text, text, func() string { return terms.Format(reader.Term(text)) })
	}
	y := &terms.Var{Name: "Y", Value: reader.Term("[b]")}
	x := &terms.Var{Name: "X", Value: y}
	check.Want(t, "Format of X, where X is bound to Y and Y to [b]", "[b]", func() string { return terms.Format(x) })
	check.Want(t, "Format of [a|X], where X is bound to [b]", "[a,b]", func() string {
		return terms.Format(terms.New(terms.Cell, terms.Atom("a"), x))
	})
}
