package prolog_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	ichiban "github.com/ichiban/prolog"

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

func ExampleInterpreter_Query() {
	p := prolog.New(prolog.Options{})
	for answer, err := range p.Query(context.Background(), "select(X, ?, Rest), X \\== ?", []string{"Réti", "O'Kelly"}, "Réti") {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(answer)
	}
	// Output: X = 'O\'Kelly', Rest = ['Réti']
}

func ExampleInterpreter_Once() {
	p := prolog.New(prolog.Options{})
	fmt.Println(p.Once(context.Background(), "sum_list(?, ?)", []int{9, 5, 3}, 17))
	// Output: true <nil>
}

func ExampleAnswer_Scan() {
	p := prolog.New(prolog.Options{})
	for answer, err := range p.Query(context.Background(), "member(Name-Sq, [king-[8,5], rook-[8,1]])") {
		var piece struct {
			Name   string
			Square []int `prolog:"Sq"`
		}
		if err := errors.Join(err, answer.Scan(&piece)); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%+v\n", piece)
	}
	// Output:
	// {Name:king Square:[8 5]}
	// {Name:rook Square:[8 1]}
}

func ExampleLoadError() {
	err := prolog.New(prolog.Options{}).ConsultText(context.Background(), "rules.pl", "fine.\n:- X is foo, print(X).\n")
	fmt.Println(err)
	if failed, ok := errors.AsType[*prolog.LoadError](err); ok {
		fmt.Println(len(failed.Errors), failed.Errors[0].Line, errors.Is(err, prolog.ErrLoad))
	}
	// Output:
	// rules.pl:2:4: is/2: foo is not a number
	// 1 2 true
}

func ExampleCompound() {
	fmt.Println(prolog.Compound("-", prolog.Atom("E4"), prolog.List(prolog.Int(1), prolog.String("check"))))
	// Output: 'E4'-[1,"check"]
}

func ExampleRegister() {
	double := prolog.Builtin{
		Modes: "double(+N, -Twice) is det",
		Func:  func(c *prolog.Call) bool { return c.Unify(c.Arg(1), prolog.Int(2*c.Int(c.Arg(0)))) },
	}
	p := ichiban.New(nil, os.Stdout)
	if err := prolog.Register(&p.VM, os.Stdout, prolog.Library{Builtins: []prolog.Builtin{double}}); err != nil {
		log.Fatal(err)
	}
	if err := p.Exec(":- double(21, X), write(X), nl."); err != nil {
		log.Fatal(err)
	}
	// Output: 42
}
