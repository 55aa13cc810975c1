package syntax

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"chessprolog/internal/engine/term"
)

func parse(t *testing.T, text string) *Sentence {
	t.Helper()
	sentence, err := NewDialect().Parse(text, new(term.Store))
	if err != nil {
		t.Fatalf("%.80s: %v", text, err)
	}
	return sentence
}

func canonical(t term.Term) string {
	return NewDialect().Format(t, Style{Quoted: true, IgnoreOps: true, Names: NameVariables(t, nil)})
}

// The expected values in this package's tests are what SWI-Prolog 9.0.4 gives, but for the lone CR.
func TestRead(t *testing.T) {
	for _, c := range [][2]string{
		{"a :- b, c ; d -> e", ":-(a,;(','(b,c),->(d,e)))"},
		{"1 - 2 - 3 * 4 ^ 5 ^ 6", "-(-(1,2),*(3,^(4,^(5,6))))"},
		{":- dynamic a/1, b/2", ":-(dynamic(','(/(a,1),/(b,2))))"},
		{"f(a :- b, c ; d, e | g)", "f(:-(a,b),;(c,d),'|'(e,g))"},
		{"[- 1, -1, -(1), +1, a -1, 1 - -1, -2^2]", "[-(1),-1,-(1),+(1),-(a,1),-(1,-1),^(-2,2)]"},
		{`[- = -, \+ (-), - - a, - * a, f(:-), [-|-]]`, `[=(-,-),\+(-),-(-(a)),*(-,a),f(:-),[-|-]]`},
		{`[\+ (a,b), \+(a,b), - ^, mod mod mod]`, `[\+(','(a,b)),\+(a,b),-(^),mod(mod,mod)]`},
		{"[f(), [](a), {}(a), {a,b}, [ ], { }]", "[f(),[](a),{a},{','(a,b)},[],{}]"},
		{`[0'a, 0''', 0'", 0' , 0'\n, -0'a, 0'.]`, "[97,39,34,32,10,-97,46]"},
		{"[0x1F, 0o17, 0b101, 16'ff, 1_000_000, 1 000, 007]", "[31,15,5,255,1000000,1000,7]"},
		{"[1e3, 1.5E-3, 1.0Inf, -1.0Inf, 1.5NaN, 1e-400]", "[1000.0,0.0015,1.0Inf,-1.0Inf,1.5NaN,0.0]"},
		{"[-9223372036854775808, 9223372036854775808]", "[-9223372036854775808,9223372036854775808]"},
		{`'\e\s\0\\x41\\u0041\101\\a''\''`, `'\x1B\ \x0\AAA\a\'\''`},
		{"['a\\\n  b', 'a\\c \n b', 'a\nb']", `[ab,ab,'a\nb']`},
		{"[\"a\"\"b\", `ab`]", `["a\"b",[97,98]]`},
		{"[♔♕, 'é', 中文, Éa, Éa, _, _]", "[♔♕,é,中文,A,A,_,_]"},
		{"% lines may end in a lone CR\ra", "a"},
		{"#!/usr/bin/env swipl\na /* b /* c */ d */ + % e\n\u00a0f.%", "+(a,f)"},
	} {
		if got := canonical(parse(t, c[0]).Term); got != c[1] {
			t.Errorf("%s: got %s, want %s", c[0], got, c[1])
		}
	}
}

func TestReadKeepsNamesAndPositions(t *testing.T) {
	s := parse(t, "on('♔', X) :-\n  (Y = X), - 1.")
	x, y := s.Names[0], s.Names[1]
	if got := fmt.Sprint(x.Text, x.Count, x.Pos, y.Text, y.Count, y.Pos); got != "X2 {1 9}Y1 {2 4}" {
		t.Errorf("names: %s", got)
	}
	body := s.Layout.Args[1]
	if got := fmt.Sprint(s.Layout.Pos, body.Pos, body.Args[0].Args[1].Pos, body.Args[1].Pos); got != "{1 1} {2 4} {2 8} {2 12}" {
		t.Errorf("layout: %s", got)
	}
}

func TestReadGoesOnAfterAnError(t *testing.T) {
	src, d := TextSource("a. b c('. '). d(\x01). '\\z'. e.\n% the end"), NewDialect()
	var got []string
	for {
		s, err := d.Read(src, new(term.Store))
		if err == io.EOF {
			break
		}
		if fault, ok := errors.AsType[*Error](err); ok {
			got = append(got, fault.Kind)
		} else {
			got = append(got, canonical(s.Term))
		}
	}
	if want := "a operator_expected illegal_character undefined_char_escape e"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestReadStopsAtTheFullStop(t *testing.T) {
	for _, clause := range []string{"a.", "X = 1.", "X = 1.0.", "1 .", "X = 0'a.", "X = 0''.", "X = + ."} {
		src := TextSource(clause + "\nrest")
		if _, err := NewDialect().Read(src, new(term.Store)); err != nil {
			t.Errorf("%s: %v", clause, err)
		}
		if rest := src.(*textSource).rest; rest != "\nrest" {
			t.Errorf("%s: left %q", clause, rest)
		}
	}
}

func TestIncomplete(t *testing.T) {
	for text, want := range map[string]bool{"a": true, "f(a,": true, "a b": true, "'a. ": true, "/* a.": true, "f(a.": false} {
		_, err := NewDialect().Read(TextSource(text), new(term.Store))
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Incomplete != want {
			t.Errorf("%s: got %#v", text, err)
		}
	}
}

func TestSize(t *testing.T) {
	const long = MaxNesting + 10
	for _, text := range []string{
		"[" + strings.Repeat("a,", long) + "a]",
		strings.Repeat("a,", long) + "a",
		strings.Repeat("a+", long) + "a",
		strings.Repeat(`\+ `, long) + `\+a`,
		strings.Repeat("s(", MaxNesting) + "0" + strings.Repeat(")", MaxNesting),
		strings.Repeat("1234567", 1000),
	} {
		if got := NewDialect().Format(parse(t, text).Term, Style{}); got != text {
			t.Errorf("%.20s... is written as %.20s...", text, got)
		}
	}
	_, err := NewDialect().Parse(strings.Repeat("[", long), new(term.Store))
	if fault, ok := errors.AsType[*Error](err); !ok || fault.Kind != nestingTooDeep {
		t.Errorf("too deep: got %v", err)
	}
}

func TestHugeClausesAreRefused(t *testing.T) {
	for kind, text := range map[string]string{
		termTooDeep:      strings.Repeat("1+", term.MaxDepth+5000) + "1",
		"illegal_number": strings.Repeat("7", 5_100_000),
	} {
		d, src, store := NewDialect(), TextSource("a("+text+").\nb.\n"), new(term.Store)
		_, err := d.Read(src, store)
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Kind != kind {
			t.Errorf("got %v, want %s", err, kind)
		}
		if next, err := d.Read(src, store); err != nil || !term.Is(next.Term, 'b') {
			t.Errorf("after %s, the next clause is lost: %v", kind, err)
		}
	}
}

func TestManyVariables(t *testing.T) {
	var names []string
	for i := range 200 {
		names = append(names, VariableName(i%100))
	}
	text := "[" + strings.Join(names, ",") + "]"
	if got := canonical(parse(t, text).Term); got != text {
		t.Errorf("got %s", got)
	}
}

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]string{"+1": "1", "-2.5e1": "-25.0", "0'a": "97", "1 000": "1000", "0x1f": "31"} {
		if n, ok := ParseNumber(text); !ok || canonical(n) != want {
			t.Errorf("%s: got %v", text, n)
		}
	}
	for _, text := range []string{"", "-", "- 1", "--1", " 1", "1 ", "1.", "1.5e", "0x", "inf", "1_0.5", "0'ab", "1e999"} {
		if n, ok := ParseNumber(text); ok {
			t.Errorf("%q: got %v", text, n)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	const clause = "move(piece(Id, 12), [A, B|Rest], 'some text') :- A > B + 1, \\+ blocked(Id, Rest).\n"
	text, d, store := strings.Repeat(clause, 1000), NewDialect(), new(term.Store)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		src := TextSource(text)
		for range 1000 {
			if _, err := d.Read(src, store); err != nil {
				b.Fatal(err)
			}
		}
	}
}
