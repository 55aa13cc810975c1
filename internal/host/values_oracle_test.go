package host

// Random goals on rationals and on dicts, whose answers every tier and SWI-Prolog must agree on.

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// valuesHarness prints all the answers of a goal, or its error, on one line.
const valuesHarness = `
:- style_check(-singleton).
report(Name) :-
    catch(findall(X, call(Name, X), Result), error(Result, _), true),
    term_variables(Result, Free), maplist(=('$VAR'('_')), Free),
    print(Result), nl.
preferring(Flag, Goal) :-
    setup_call_cleanup(set_prolog_flag(prefer_rationals, Flag), once(Goal), set_prolog_flag(prefer_rationals, false)).
read_back(Term, Copy) :- format(string(Text), "~q", [Term]), term_string(Copy, Text).
`

type valueMaker struct{ *rand.Rand }

// fill picks one of the forms, and replaces each of its marks with what that mark's function makes.
func (g valueMaker) fill(forms []string, marks map[rune]func() string) string {
	var text strings.Builder
	for _, r := range forms[g.IntN(len(forms))] {
		if part := marks[r]; part != nil {
			text.WriteString(part())
		} else {
			text.WriteRune(r)
		}
	}
	return text.String()
}

func (g valueMaker) oneOf(words string) string { return g.fill(strings.Fields(words), nil) }

func (g valueMaker) exact() string {
	switch g.IntN(8) {
	case 0, 1:
		return fmt.Sprint(g.IntN(13) - 4)
	case 2:
		return fmt.Sprintf("%d%dr%d", g.Int64()-1<<62, g.IntN(1000), 1+g.Int64N(1<<62))
	}
	return fmt.Sprintf("%dr%d", g.IntN(55)-27, 1+g.IntN(9))
}

func (g valueMaker) float() string {
	return fmt.Sprintf("%.*f", 1+g.IntN(12), g.NormFloat64()*10)
}

// expression has no /, since SWI-Prolog goes on treating some whole results as fractions until is/2 ends.
func (g valueMaker) expression(depth int) string {
	if depth == 0 {
		return g.exact()
	}
	forms := strings.Fields(`# (#)+(#) (#)-(#) (#)*(#) (#)rdiv(#) (#)**2 (#)^3
		-(#) abs(#) sign(#) copysign(#,#) float_integer_part(#) float_fractional_part(#)
		round(#) integer(#) truncate(#) floor(#) ceiling(#) rational(@)`)
	return g.fill(forms, map[rune]func() string{
		'#': func() string { return g.expression(depth - 1) },
		'@': g.float,
	})
}

func (g valueMaker) rationalGoal() string {
	forms := []string{
		"X is #", "X is #", "X is max(#, #)", "X is min(#, @)",
		"X is numerator(#)", "X is denominator(#)", "X is rationalize(@)", "X is rationalize(float(#))",
		"A is #, B is #, X is A / B", "X is (#) + (@)", "X is (!) mod 3", "X is (!) ** -3", "X is ((!) ** 6) ** (&)",
		"A is #, B is #, compare(X, A, B)", "A is float_fractional_part(#), F is float(A), msort([A, F, 1r2, 0, @], X)",
		"A is #, ( A < @ -> X = less ; A =:= float(A) -> X = rounds ; X = other )",
		"A is #, read_back(f(A, -(A), 1-A, A^A), X)", "A is #, atom_string(A, S), number_string(X, S)",
		`A = !, ( integer(A) -> true ; format(string(X), "~0f ~3f ~25f ~2e ~e", [A, A, A, A, A]) )`,
		"A is #, rational(A, N, D), X = N/D",
	}
	goal := g.fill(forms, map[rune]func() string{
		'#': func() string { return g.expression(1 + g.IntN(3)) },
		'&': func() string { return g.oneOf("1r2 1r3 -1r2 2r3 -5r6") },
		'!': g.exact,
		'@': g.float,
	})
	return fmt.Sprintf("preferring(%t, (%s))", g.IntN(2) == 0, goal)
}

func (g valueMaker) key() string { return g.oneOf("a b c 'Two_words' 7") }

func (g valueMaker) dict(depth int) string {
	var entries []string
	keys := strings.Fields("a b c 'Two_words' 7")
	for _, i := range g.Perm(len(keys))[:g.IntN(len(keys)+1)] {
		entries = append(entries, keys[i]+": "+g.value(depth))
	}
	return g.oneOf("_ _ t t u 'T'") + "{" + strings.Join(entries, ", ") + "}"
}

func (g valueMaker) value(depth int) string {
	if depth > 0 && g.IntN(3) == 0 {
		return g.dict(depth - 1)
	}
	return g.oneOf(`1 1 1 _ _ _ -2 1r3 x "s" [1,2] f(x) (a:-b) (a,b) (a+b)*c -a {x} a=b a:b (+) \+a`)
}

func (g valueMaker) dictGoal() string {
	forms := []string{
		"X = #", "read_back([#, 1 - #], X)", "X = #, X = #", "X = #-#, X = A-B, A :< B", "X = #-#, X = A-B, A >:< B",
		"select_dict(_{@: V}, #, R), X = V-R", "get_dict(@, #, X)", "get_dict(@, #, V, D, new), X = V-D",
		"put_dict(@, #, !, X)", "put_dict(#, #, X)", "put_dict([@ = (!), @ - (!)], #, X)", "del_dict(@, #, V, D), X = V-D",
		"dict_pairs(#, T, Ps), X = T-Ps", "dict_create(X, t, [@ = (!), @ - (!), a(!)])", "dict_keys(#, X)",
		"D = #, X = D.@", "D = #, X = D.get(@)", "D = #, X = D.get(@, none)", "D = #, X = D.get(@ / @)",
		"D = #, X = D.put(@, !).put(#)", "D = #, X = D.put(@ / @ / @, !)", "D = #, X = f(D.get(@), [D.put(a, 1).a])",
		"D = #, findall(K-V, V = D.K, L), sort(1, =<, L, X)", "D = #, ( A = D.get(@) -> X = A ; X = D.put(z, 0) )",
		"D = #, X = #, b_set_dict(@, X, D.get(a, 0))", "dicts_to_same_keys([#, #], dict_fill(null), X)",
		"dicts_slice([@, @], [#, #], X)",
		"D = t{@: !}, numbervars(D, 0, _), with_output_to(string(X), portray_clause(f(D)))",
	}
	return g.fill(forms, map[rune]func() string{
		'#': func() string { return g.dict(1) },
		'!': func() string { return g.value(0) },
		'@': g.key,
	})
}

func TestRandomValues(t *testing.T) {
	kinds := map[string]func(valueMaker) string{"rationals": valueMaker.rationalGoal, "dicts": valueMaker.dictGoal}
	for name, goal := range kinds {
		t.Run(name, func(t *testing.T) {
			file, texts := gather(*programs, "report", func(seed int) (text, entry string) {
				g := valueMaker{rand.New(rand.NewPCG(uint64(seed), 0))}
				entry = fmt.Sprintf("goal%d", seed)
				return fmt.Sprintf("%s(X) :- %s.\n", entry, goal(g)), entry
			})
			compareAll(t, map[string]string{mainFile: valuesHarness + file}, texts)
		})
	}
}
