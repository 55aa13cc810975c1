package arith

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"testing"

	"chessprolog/internal/engine/term"
)

// parse reads an expression in prefix form with spaces between its words, such as "+( 1 , 2 )".
func parse(text string) term.Term {
	words := strings.Fields(text)
	var next func() term.Term
	next = func() term.Term {
		word := words[0]
		words = words[1:]
		if name, ok := strings.CutSuffix(word, "("); ok {
			var args []term.Term
			for more := true; more; words = words[1:] {
				args = append(args, next())
				more = words[0] == ","
			}
			return term.Make(name, args...)
		}
		if n, ok := new(big.Int).SetString(word, 10); ok {
			return term.FromBig(n)
		}
		if f, err := strconv.ParseFloat(word, 64); err == nil && finite(f) {
			return term.Float(f)
		}
		return term.NewAtom(word)
	}
	return next()
}

// outcome returns the value of t, or the kind of its error, its first argument and the function blamed.
func outcome(t term.Term) (text string) {
	defer func() {
		if e, ok := recover().(*term.Exception); ok {
			name, args, _ := term.Callable(e.Formal)
			text = name.String()
			if len(args) > 0 {
				text += fmt.Sprint(" ", args[0])
			}
			if where, ok := e.Where.(*term.Struct); ok {
				text += fmt.Sprint(" ", where.Args[0])
			}
		}
	}()
	value := new(Evaluator).Eval(t)
	if f, ok := value.(term.Float); ok {
		text = strconv.FormatFloat(float64(f), 'g', -1, 64)
		if !strings.ContainsAny(text, ".eIN") {
			text += ".0"
		}
		return text
	}
	return fmt.Sprint(value)
}

func TestEval(t *testing.T) {
	for expression, want := range map[string]string{
		"+( 9223372036854775807 , 1 )":     "9223372036854775808",
		"-( -9223372036854775808 )":        "9223372036854775808",
		"//( -9223372036854775808 , -1 )":  "9223372036854775808",
		"*( 4294967296 , 4294967296 )":     "18446744073709551616",
		"-( 9223372036854775808 , 1 )":     "9223372036854775807",
		"<<( 1 , 63 )":                     "9223372036854775808",
		"<<( 8 , -1 )":                     "4",
		">>( -1 , 100000000000000000000 )": "-1",
		"/( 4 , 2 )":                       "2",
		"/( 7 , -2 )":                      "-3.5",
		"/( 4 , 2.0 )":                     "2.0",
		"mod( -7 , 2 )":                    "1",
		"rem( -7 , 2 )":                    "-1",
		"div( -7 , 2 )":                    "-4",
		"mod( 18446744073709551617 , -2 )": "-1",
		"**( 2 , 100 )":                    "1267650600228229401496703205376",
		"**( 2 , -1 )":                     "0.5",
		"**( -1 , -3 )":                    "-1",
		"max( 1 , 1.0 )":                   "1.0",
		"min( nan , 1 )":                   "1",
		"round( -2.5 )":                    "-3",
		"integer( 1e20 )":                  "100000000000000000000",
		"gcd( -12 , 18 )":                  "6",
		"lcm( -4 , 6 )":                    "12",
		"powm( 2 , 100 , 7 )":              "2",
		"[|]( a , [] )":                    "97",

		"sin( pi )":                      "1.2246467991473532e-16",
		"tan( 1 )":                       "1.5574077246549023",
		"log10( 1000 )":                  "3.0",
		"**( 2 , 0.5 )":                  "1.4142135623730951",
		"**( 1.1 , 10 )":                 "2.5937424601000023",
		"exp( 1 )":                       "2.718281828459045",
		"acos( 0.5 )":                    "1.0471975511965979",
		"atan2( 0 , -1 )":                "3.141592653589793",
		"log( 2 , 1024 )":                "10.0",
		"sqrt( -1 )":                     "evaluation_error undefined",
		"exp( 1000 )":                    "evaluation_error float_overflow",
		"/( 1 , 0.0 )":                   "evaluation_error zero_divisor /",
		"mod( 1 , 0 )":                   "evaluation_error zero_divisor mod",
		"mod( 1.0 , 2 )":                 "type_error integer mod",
		"msb( 0 )":                       "domain_error not_less_than_one msb",
		"+( rook , 1 )":                  "type_error evaluable",
		"rdiv( 1 , 3 )":                  "1r3",
		"**( rdiv( 2 , 3 ) , 20000000 )": "resource_error integer_size",
		"rdiv( **( 3 , 2000000 ) , **( 5 , 2000000 ) )": "resource_error integer_size",
		"**( 7 , 7000000 )":                             "resource_error integer_size",
		"<<( 1 , 1000000000000 )":                       "resource_error integer_size",
	} {
		if got := outcome(parse(expression)); got != want {
			t.Errorf("%s = %s, want %s", expression, got, want)
		}
	}
}

func TestEndlessExpressions(t *testing.T) {
	var store term.Store
	x := store.NewVar()
	store.Bind(x, term.Pair('+', x, x))
	if got := outcome(x); got != "type_error expression" {
		t.Errorf("a cyclic expression gives %s", got)
	}
	var deep term.Term = term.Int(0)
	for range term.MaxDepth + 2 {
		deep = term.Pair('+', deep, term.Int(1))
	}
	if got := outcome(deep); got != "resource_error term_depth" {
		t.Errorf("a deep expression gives %s", got)
	}
}

func TestCompareMixed(t *testing.T) {
	if order, ok := Compare(term.Int(1<<53+1), term.Float(1<<53)); order != 0 || !ok {
		t.Errorf("2**53+1 against 2.0**53 = %d, %t", order, ok)
	}
	if order, ok := Compare(parse("100000000000000000000"), term.Float(math.Inf(1))); order != -1 || !ok {
		t.Errorf("10**20 against inf = %d, %t", order, ok)
	}
	if _, ok := Compare(term.Int(1), term.Float(math.NaN())); ok {
		t.Error("NaN is ordered")
	}
}

func TestSeedRepeatsRandomNumbers(t *testing.T) {
	var a, b Evaluator
	a.Seed(7)
	b.Seed(7)
	draw := parse("random( 1000000000000000000000000 )")
	first := a.Eval(draw)
	if term.Compare(first, b.Eval(draw)) != 0 || term.Compare(first, a.Eval(draw)) == 0 {
		t.Error("the same seed must give the same sequence of different numbers")
	}
}
