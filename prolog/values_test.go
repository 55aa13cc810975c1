package prolog

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"math/big"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	ichiban "github.com/ichiban/prolog"
	"github.com/ichiban/prolog/engine"
)

func first(t *testing.T, goal string, args ...any) (Answer, error) {
	for answer, err := range New(Options{}).Query(t.Context(), goal, args...) {
		return answer, err
	}
	t.Fatal(goal, "has no answer")
	return Answer{}, nil
}

func TestArguments(t *testing.T) {
	type colour string
	shared := engine.NewVariable()
	for _, c := range []struct {
		goal string
		args []any
		want string
	}{
		{"X = f(?, ?)", []any{"a), halt, f(", colour("White")}, "X = f('a), halt, f(','White')"},
		{"X = [?,?|?]", []any{int8(-1), 1.0, []any{true, []int{}, [1]string{"?"}}}, "X = [-1,1.0,true,[],[?]]"},
		{"X is ? + ?", []any{uint64(math.MaxUint64), big.NewInt(1)}, "X = 18446744073709551616"},
		{`X = f('?', "?", ?(a), 0'?, ?) % ?`, []any{String("s")}, `X = f(?,"?",?(a),63,"s")`},
		{"? = a, X = ?", []any{shared, engine.List(shared)}, "X = [a]"},
		{"X = ?", nil, "X = ?"},
	} {
		if answer, err := first(t, c.goal, c.args...); err != nil || answer.String() != c.want {
			t.Errorf("%s gives %v, %v", c.goal, answer, err)
		}
	}
}

func TestFaultyArguments(t *testing.T) {
	endless := []any{nil}
	endless[0] = endless
	for want, args := range map[string][]any{
		"arguments is 1 and that of ? is 2": {1},
		"arguments is 3 and that of ? is 2": {1, 2, 3},
		"argument 2 of the query: nil":      {1, nil},
		"a struct {} is no term":            {struct{}{}, 1},
		"nests more than":                   {endless, 1},
	} {
		if _, err := New(Options{}).Once(t.Context(), "? = ?", args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func TestAQueryLeavesItsArgumentsAsTheyAre(t *testing.T) {
	answer, _ := first(t, "X = f(a, _)")
	before := fmt.Sprint(answer.Get("X"))
	ok, err := New(Options{}).Once(t.Context(), "T = ?, T = f(_, b), nb_setarg(1, T, c)", answer.Get("X"))
	if after := fmt.Sprint(answer.Get("X")); !ok || err != nil || after != before || !strings.HasPrefix(after, "f(a,_") {
		t.Errorf("%s has become %s: %v, %v", before, after, ok, err)
	}
}

func TestScan(t *testing.T) {
	answer, _ := first(t, `A = a, S = "s", N = 7, B is 2**70, F = 0.5, L = [[1],[]], C = f(X), T = true`)
	type all struct {
		A, S, Other string
		N           uint8
		Real        float32 `prolog:"N"`
		B           *big.Int
		L           [][]int
		C           ichiban.TermString
		F           Term
		T           bool
	}
	got := all{Other: "kept"}
	err := answer.Scan(&got)
	if text := fmt.Sprint(got); err != nil || !strings.HasPrefix(text, "{a s kept 7 7 1180591620717411303424 [[1] []] f(_") {
		t.Errorf("the struct is %s, %v", text, err)
	}
	var natural map[string]any
	err = answer.Scan(&natural)
	want := map[string]any{
		"A": "a", "S": "s", "N": 7, "B": got.B, "F": 0.5, "L": []any{[]any{1}, []any{}}, "C": answer.Get("C"), "X": nil, "T": "true",
	}
	if err != nil || !got.T || !reflect.DeepEqual(natural, want) {
		t.Errorf("the map is %v, %v", natural, err)
	}
}

func TestScanDictsAndRationals(t *testing.T) {
	answer, _ := first(t, "D = p{x:1r4, 2:q{y:[a]}}, R = D.x, M = _{a:1}")
	var got struct {
		D     any
		R     *big.Rat
		Float float64 `prolog:"R"`
		M     map[string]int
	}
	err := answer.Scan(&got)
	if text := fmt.Sprint(got); err != nil || text != "{map[2:map[y:[a]] x:1/4] 1/4 0.25 map[a:1]}" {
		t.Errorf("the struct is %s, %v", text, err)
	}
	if text := fmt.Sprintf("%v %v", answer.Get("D"), answer.Get("R")); text != "p{2:q{y:[a]},x:1r4} 1r4" {
		t.Errorf("the values print as %s", text)
	}
}

func TestScanNamesTheVariableAndTheTypes(t *testing.T) {
	answer, _ := first(t, "N = 300, L = [1,b], F = 1.5, V = _, C = [C]")
	for want, dest := range map[string]any{
		"cannot scan N into int8: the integer 300 does not fit in the Go type int8": &struct{ N int8 }{},
		"cannot scan L into []int: the atom b does not fit in the Go type int":      &struct{ L []int }{},
		"cannot scan F into int: the float 1.5":                                     &struct{ F int }{},
		"cannot scan V into string: a free variable":                                &struct{ V string }{},
		"cannot scan C into interface {}: it nests":                                 &struct{ C any }{},
		"cannot scan N into string":                                                 map[string]string{},
		"give a pointer to a struct":                                                struct{ N int }{},
		"cannot scan into <nil>":                                                    nil,
	} {
		if err := answer.Scan(dest); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

// TestThePackageIsSmallAndDocumented keeps what only the commands need out, and go doc a whole reference.
func TestThePackageIsSmallAndDocumented(t *testing.T) {
	if methods := reflect.TypeFor[*Interpreter]().NumMethod(); methods > 18 {
		t.Errorf("Interpreter has %d methods", methods)
	}
	names, _ := filepath.Glob("*.go")
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil || strings.HasSuffix(name, "_test.go") {
			continue
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Name.IsExported() && node.Doc == nil {
					t.Errorf("%s has no comment", node.Name)
				}
				return false
			case *ast.Field:
				if len(node.Names) > 0 && node.Names[0].IsExported() && node.Doc == nil {
					t.Errorf("the field %s in %s has no comment", node.Names[0], name)
				}
			}
			return true
		})
	}
}
