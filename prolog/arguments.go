package prolog

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"

	"chessprolog/internal/engine/term"
)

// maxNesting bounds the slices within slices of a value, so that one which holds itself is an error and no crash.
const maxNesting = 10_000

var errTooDeep = fmt.Errorf("it nests more than %d deep", maxNesting)

// termsOf turns the arguments of a query into terms.
func termsOf(args []any) ([]Term, error) {
	terms := make([]Term, len(args))
	for i, arg := range args {
		t, err := termOf(arg, 0)
		if err != nil {
			return nil, fmt.Errorf("argument %d of the query: %w", i+1, err)
		}
		terms[i] = t
	}
	return terms, nil
}

func termOf(arg any, depth int) (Term, error) {
	value := reflect.ValueOf(arg)
	if arg == nil || value.Kind() == reflect.Pointer && value.IsNil() {
		return nil, errors.New("nil is no term")
	}
	switch arg := arg.(type) {
	case Term:
		return arg, nil
	case *big.Int:
		return BigInt(arg), nil
	}
	switch kind := value.Kind(); {
	case kind == reflect.String:
		return Atom(value.String()), nil
	case kind == reflect.Bool:
		return term.Bool(value.Bool()), nil
	case value.CanInt():
		return term.Int(value.Int()), nil
	case value.CanUint():
		return term.FromBig(new(big.Int).SetUint64(value.Uint())), nil
	case value.CanFloat():
		return Float(value.Float()), nil
	case kind == reflect.Slice || kind == reflect.Array:
		return listOf(value, depth+1)
	}
	return nil, fmt.Errorf("a %T is no term: give a string, a number, a bool, a slice or a prolog.Term", arg)
}

func listOf(slice reflect.Value, depth int) (Term, error) {
	if depth > maxNesting {
		return nil, errTooDeep
	}
	items := make([]Term, slice.Len())
	for i := range items {
		item, err := termOf(slice.Index(i).Interface(), depth)
		if err != nil {
			return nil, err
		}
		items[i] = item
	}
	return List(items...), nil
}
