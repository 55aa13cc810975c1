package mini_test

import (
	"fmt"
	"testing"

	terms "course/19-terms"
	mini "course/22-prolog"
	"course/check"
	"course/reader"
)

func evaluate(t terms.Term) (result string) {
	if mini.Catch(func() { result = fmt.Sprint(mini.Eval(t)) }) != nil {
		return "a mini.Error"
	}
	return result
}

func TestEvalAgreesWithIs(t *testing.T) {
	small := []string{"2", "7", "-(2)", "abs(7)", "2+7", "2-7", "2*7", "abs(2-7)"}
	all := small
	for _, operator := range []string{"+", "-", "*"} {
		for _, pair := range check.Sequences(2, small...)[1+len(small):] {
			all = append(all, "("+pair[0]+") "+operator+" ("+pair[1]+")")
		}
	}
	prolog := check.Load(t, "")
	for _, text := range all {
		check.Same(t, "Eval of "+text, prolog.Answers("N", "N is "+text), func() string { return evaluate(reader.Term(text)) })
	}
}

func TestEvalOfVariablesAndNonsense(t *testing.T) {
	for _, text := range []string{"X", "king", "1 + X", "f(1)"} {
		check.Want(t, "Eval of "+text, "a mini.Error", func() string { return evaluate(reader.Term(text)) })
	}
	check.Want(t, "Eval of X + 1, where X is bound to 2*3", "7", func() string {
		return evaluate(terms.New("+", &terms.Var{Name: "X", Value: reader.Term("2*3")}, terms.Int(1)))
	})
}
