package syntax

import (
	"errors"
	"strings"
	"testing"

	"chessprolog/internal/engine/term"
)

func TestWriteQuoted(t *testing.T) {
	for _, text := range []string{
		"x is 1.5", "a:-b,c;d->e", "1-(2-3)", "1- -1", "- 1", "- -1", "-a", "- -a", "- (3*2)", "(- 2)^2", "+1",
		`\+a`, `\+ (a,b)`, `\+ {a}`, "-[a]", "- (-)", "(-)=(-)", "f(:-,-)", "[-|-]", "f((a:-b),(c,d))", "a|b",
		"a mod (b+c)", "(a+b)mod c", "f(x)mod[a]", "dynamic a/1,b/2", "{a,b}", "f()", "f(',','|',;,!,[],{})",
		`['a b','A','',♔,é,'a\'b','\n\x7F\','/*','.']`, `"a\"b'"`, "[1.0e+15,100000000000000.0,0.0001,1.0e-5,-0.0]",
	} {
		if got := NewDialect().Format(parse(t, text).Term, Style{Quoted: true}); got != text {
			t.Errorf("got %s, want %s", got, text)
		}
	}
}

func TestWriteStyles(t *testing.T) {
	for _, c := range []struct {
		text  string
		style Style
		want  string
	}{
		{`f('a b', "c", '$VAR'(27), '$VAR'('Foo'), '$VAR'(x))`, Style{NumberVars: true}, "f(a b,c,B1,Foo,$VAR(x))"},
		{"f([1,2|a], (a,b), 1+2)", Style{Spacing: true}, "f([1, 2|a], (a, b), 1+2)"},
		{"f([1,2,3,4], g(h(i(j))), 1+2+3+4+5)", Style{MaxDepth: 3}, "f([1|...],g(h(...)),... + ... + 5)"},
		{"a+b", Style{Priority: 200}, "(a+b)"},
		{"-", Style{Operand: true}, "(-)"},
		{"a = @", Style{FullStop: true}, "a= @ ."},
		{"[a]", Style{DotLists: true}, ".(a,[])"},
		{"[{♔}]", Style{Quoted: true, NoLists: true, Portable: true}, "'[|]'({}('♔'),[])"},
	} {
		if got := NewDialect().Format(parse(t, c.text).Term, c.style); got != c.want {
			t.Errorf("%s: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestWriteCycles(t *testing.T) {
	list := term.Cons(term.Atom('a'), nil)
	list.Args[1] = list
	whole := term.Pair('f', nil, list)
	whole.Args[0] = whole
	d := NewDialect()
	if got := d.Format(whole, Style{NumberVars: true}); got != "@(S_1,[S_1=f(S_1,S_2),S_2=[a|S_2]])" {
		t.Errorf("got %s", got)
	}
	if got := d.Format(whole, Style{MaxDepth: 4}); got != "f(f(f(f(...,...),[...|...]),[a|...]),[a,a|...])" {
		t.Errorf("with a depth: got %s", got)
	}
	if got := d.FormatClause(list, nil, inFindall); got != "@(S_1, [S_1=[a|S_1]]).\n" {
		t.Errorf("as a clause: got %s", got)
	}
}

func TestWriteDeepTerms(t *testing.T) {
	var left, right term.Term = term.Nil, term.Nil
	for range term.MaxDepth {
		left, right = term.Pair('f', left, term.Int(0)), term.New('s', term.New('s', right))
	}
	d := NewDialect()
	if got := len(d.Format(left, Style{})) + len(d.Format(right, Style{})); got != 11*term.MaxDepth+4 {
		t.Errorf("wrote %d bytes", got)
	}
	defer func() {
		if _, ok := recover().(*term.Exception); !ok {
			t.Error("no exception past the limit")
		}
	}()
	d.Format(term.Pair('f', left, term.Int(0)), Style{})
}

func TestWriteStopsAtAnError(t *testing.T) {
	var huge term.Term = term.Atom('a')
	for range 60 {
		huge = term.Pair('f', huge, huge)
	}
	room := ruler(100_000)
	if err := NewDialect().Write(&room, huge, Style{}); !errors.Is(err, errTooWide) {
		t.Errorf("got %v", err)
	}
}

func inFindall(name term.Atom, _, i int) bool { return name.String() == "findall" && i == 1 }

func TestFormatClause(t *testing.T) {
	for _, text := range []string{
		"at(wk, [1, 2], 'A b', \"s\", _).\n",
		":- a,\n   b.\n",
		"a -->\n    [b],\n    { c\n    }.\n",
		`p(A, B) :-
    (   A>1,
        q
    ->  B is A+1
    ;   r
    *-> true
    ;   \+ ( s,
             t
           )
    ),
    findall(C,
            ( u(C),
              v
            ),
            _),
    A= @ .
`,
		`p :-
    member(_,
           [ a_name_that_is_long_enough_to_fill_half_of_a_line,
             another_name_that_is_long_enough_to_fill_the_rest
           | _
           ]).
`,
	} {
		if got := NewDialect().FormatClause(parse(t, text).Term, nil, inFindall); got != text {
			t.Errorf("got\n%swant\n%s", got, text)
		}
	}
}

func TestFormatClauseKeepsGivenNames(t *testing.T) {
	s := parse(t, "p(X, X, A, Y)")
	names := map[*term.Var]string{s.Names[1].Var: "A"}
	if got := NewDialect().FormatClause(s.Term, names, inFindall); got != "p(B, B, A, _).\n" {
		t.Errorf("got %s", got)
	}
}

func TestFormatClauseIsLinearInDepth(t *testing.T) {
	const depth = 5000
	s := parse(t, "p :- "+strings.Repeat("((a ; ", depth)+"b"+strings.Repeat("), c)", depth))
	if size := len(NewDialect().FormatClause(s.Term, nil, inFindall)); size > 50*depth {
		t.Errorf("wrote %d bytes", size)
	}
}

func TestSharedVariableInALargeTermIsNoSingleton(t *testing.T) {
	v := new(term.Store).NewVar()
	shared := term.New('g', v)
	large := term.New('f', term.Codes(strings.Repeat("a", 60_000)), shared, shared, term.Nil)
	if name := NameVariables(large, nil)[v]; name != "A" {
		t.Errorf("it is named %s", name)
	}
}
