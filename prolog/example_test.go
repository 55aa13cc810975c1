package prolog_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"

	"chessprolog/prolog"
)

func Example() {
	ctx := context.Background()
	p := prolog.New(prolog.Options{})
	if err := p.ConsultText(ctx, "values.pl", "value(rook, 5). value(knight, 3)."); err != nil {
		log.Fatal(err)
	}
	for answer, err := range p.Query(ctx, "value(Piece, Pawns)") {
		if err != nil {
			log.Fatal(err)
		}
		pawns, _ := prolog.AsInt(answer.Get("Pawns"))
		fmt.Println(answer.Get("Piece"), pawns)
	}
	// Output:
	// rook 5
	// knight 3
}

func ExampleBuiltin() {
	double := prolog.Builtin{
		Modes: "double(+N, -Twice) is det",
		Doc:   "Twice is two times N.",
		Func:  func(c *prolog.Call) bool { return c.Unify(c.Arg(1), prolog.Int(2*c.Int(c.Arg(0)))) },
	}
	p := prolog.New(prolog.Options{})
	if err := p.Install(prolog.Library{Builtins: []prolog.Builtin{double}}); err != nil {
		log.Fatal(err)
	}
	for answer, err := range p.Query(context.Background(), "double(21, X)") {
		fmt.Println(answer, err)
	}
	// Output: X = 42 <nil>
}

func ExampleEach() {
	word := prolog.Builtin{
		Modes: "word(+Text, ?Word) is nondet",
		Doc:   "Word is one of the words of Text.",
		Func: func(c *prolog.Call) bool {
			words := slices.Values(strings.Fields(c.Text(c.Arg(0))))
			return prolog.Each(c, words, func(w string) bool { return c.Unify(c.Arg(1), prolog.Atom(w)) })
		},
	}
	p := prolog.New(prolog.Options{})
	if err := p.Install(prolog.Library{Builtins: []prolog.Builtin{word}}); err != nil {
		log.Fatal(err)
	}
	for answer, err := range p.Query(context.Background(), `word("e4 e5", W)`) {
		fmt.Println(answer, answer.More, err)
	}
	// Output:
	// W = e4 true <nil>
	// W = e5 false <nil>
}

func ExampleError() {
	_, err := prolog.New(prolog.Options{}).Once(context.Background(), "throw(illegal(e9))")
	var thrown *prolog.Error
	if errors.As(err, &thrown) {
		fmt.Println(prolog.Format(thrown.Term))
	}
	// Output: illegal(e9)
}
