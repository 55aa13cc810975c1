package prolog

import (
	"fmt"
	"strings"
	"testing"

	ichiban "github.com/ichiban/prolog"
)

func TestRegister(t *testing.T) {
	upTo := func(c *Call) bool {
		last := c.Int(c.Arg(0))
		return Each(c, func(yield func(int) bool) {
			for n := 1; n <= last && yield(n); n++ {
			}
		}, func(n int) bool { return c.Unify(c.Arg(1), Int(n)) })
	}
	var out strings.Builder
	p := ichiban.New(nil, &out)
	err := Register(&p.VM, &out, Library{Builtins: []Builtin{
		{Modes: "up_to(+Last, ?N) is nondet", Func: upTo},
		{Modes: "same(?A, ?B) is semidet", Func: func(c *Call) bool { return c.Unify(c.Arg(0), c.Arg(1)) }},
		{Modes: "run(:Goal) is semidet", Func: func(c *Call) bool { return c.Once(c.Arg(0)) }},
		{Modes: "text(?String) is semidet", Func: func(c *Call) bool { return c.Unify(c.Arg(0), String("hi")) }},
		{Modes: "greet is det", Func: func(c *Call) bool {
			_, err := fmt.Fprint(c.Output(), "hello")
			return err == nil
		}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	for goal, want := range map[string]string{
		"findall(N, up_to(3, N), L), write(L)":                        "[1,2,3]",
		"up_to(3, N), N > 1, !, write(N)":                             "2",
		"same(f(X, [a|T]), f(Y, [Z,b])), X == Y, write(Z-T)":          "a-[b]",
		"same(X, [1.5,g(Y)]), Y = 1, length(X, 2), write(X)":          "[1.5,g(1)]",
		`\+ same(a, b), write(no)`:                                    "no",
		"write(a), greet, write(b)":                                   "ahellob",
		"text(S), text(S), write(S)":                                  "hi",
		"assertz(own(1)), run(own(X)), write(X)":                      "1",
		"catch(run(throw(ball)), B, write(B))":                        "ball",
		"catch(up_to(a, _), error(E, _), write(E))":                   "type_error(integer,a)",
		"catch(up_to(_, _), error(E, _), write(E))":                   "instantiation_error",
		"catch(same(X, f(X)), error(E, _), write(E))":                 "representation_error(acyclic_term)",
		"up_to(1000000000, N), write(N)":                              "1",
		"catch((up_to(1000000000, _), 1 = 2), error(E, _), write(E))": "resource_error(answers)",
	} {
		out.Reset()
		if err := p.QuerySolution(goal + ".").Err(); err != nil || out.String() != want {
			t.Errorf("%s prints %q, want %q; %v", goal, &out, want, err)
		}
	}
}

func TestRegisterRefusesNineArguments(t *testing.T) {
	lib := Library{Builtins: []Builtin{{Modes: "wide(+A, +B, +C, +D, +E, +F, +G, +H, +I) is det"}}}
	if err := Register(&ichiban.New(nil, nil).VM, nil, lib); err == nil || !strings.Contains(err.Error(), "wide/9") {
		t.Errorf("the error is %v", err)
	}
}
