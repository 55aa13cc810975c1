package prolog

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"reflect"

	ichiban "github.com/ichiban/prolog"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Scan copies the values of the variables into dest, which is a pointer to a struct, or a map with string keys
// or a pointer to one. A field takes the variable of its own name, or the one in its tag, as in `prolog:"X"`.
// Other fields stay as they are. The error names the variable, its value and the Go type that cannot hold it.
//
//	Go type                 takes
//	string                  an atom or a string
//	bool                    true or false
//	int, uint8, *big.Int…   an integer that fits
//	float64, float32        any number that fits
//	*big.Rat                an integer or a rational
//	a slice                 a list of what its items take
//	a map with string keys  a dict of what its values take
//	Term                    anything, as it is
//	ichiban's TermString    anything, as writeq/1 writes it
//	any                     a string, an int, a *big.Int, a *big.Rat, a float64, a []any or a map[string]any,
//	                        nil for a free variable, and any other compound as a Term
func (a Answer) Scan(dest any) error {
	target := reflect.ValueOf(dest)
	for target.Kind() == reflect.Pointer {
		target = target.Elem()
	}
	switch {
	case target.Kind() == reflect.Struct && target.CanAddr():
		return a.scanStruct(target)
	case target.Kind() != reflect.Map || target.Type().Key().Kind() != reflect.String:
		return fmt.Errorf("cannot scan into %T: give a pointer to a struct, or a map with string keys", dest)
	case target.IsNil() && !target.CanSet():
		return fmt.Errorf("cannot scan into a nil %T: give a pointer to it", dest)
	case target.IsNil():
		target.Set(reflect.MakeMap(target.Type()))
	}
	return a.scanMap(target)
}

func (a Answer) scanStruct(target reflect.Value) error {
	for field, place := range target.Fields() {
		name := cmp.Or(field.Tag.Get("prolog"), field.Name)
		value := a.Get(name)
		if value == nil {
			continue
		}
		if !field.IsExported() {
			return fmt.Errorf("cannot scan %s: the field %s is not exported", name, field.Name)
		}
		if err := store(place, value, 0); err != nil {
			return fmt.Errorf("cannot scan %s into %s: %w", name, field.Type, err)
		}
	}
	return nil
}

func (a Answer) scanMap(target reflect.Value) error {
	for _, b := range a.Bindings {
		place := reflect.New(target.Type().Elem()).Elem()
		if err := store(place, b.Value, 0); err != nil {
			return fmt.Errorf("cannot scan %s into %s: %w", b.Name, place.Type(), err)
		}
		target.SetMapIndex(reflect.ValueOf(b.Name).Convert(target.Type().Key()), place)
	}
	return nil
}

// store puts t in place, which is depth lists or dicts inside the value of a variable.
func store(place reflect.Value, t Term, depth int) error {
	switch dest := place.Addr().Interface().(type) {
	case *Term:
		*dest = t
		return nil
	case *ichiban.TermString:
		*dest = ichiban.TermString(Format(t))
		return nil
	case *any:
		return storeNatural(dest, t, depth)
	}
	if items, isList := AsList(t); isList && place.Kind() == reflect.Slice {
		return storeList(place, items, depth+1)
	}
	takesDict := place.Kind() == reflect.Map && place.Type().Key().Kind() == reflect.String
	if dict, isDict := term.AsDict(t); isDict && takesDict {
		return storeDict(place, dict, depth+1)
	}
	if !storeAtomic(place, t) {
		return fmt.Errorf("%s does not fit in the Go type %s", describe(t), place.Type())
	}
	return nil
}

func storeList(place reflect.Value, items []Term, depth int) error {
	if depth > maxNesting {
		return errTooDeep
	}
	slice := reflect.MakeSlice(place.Type(), len(items), len(items))
	for i, item := range items {
		if err := store(slice.Index(i), term.Deref(item), depth); err != nil {
			return err
		}
	}
	place.Set(slice)
	return nil
}

func storeDict(place reflect.Value, dict term.Dict, depth int) error {
	if depth > maxNesting {
		return errTooDeep
	}
	values := reflect.MakeMapWithSize(place.Type(), dict.Len())
	for _, entry := range dict.Entries() {
		key := reflect.ValueOf(fmt.Sprint(entry.Key)).Convert(place.Type().Key())
		if values.MapIndex(key).IsValid() {
			return fmt.Errorf("%s has two keys that are written %s", describe(dict.Struct), key)
		}
		value := reflect.New(place.Type().Elem()).Elem()
		if err := store(value, entry.Value, depth); err != nil {
			return err
		}
		values.SetMapIndex(key, value)
	}
	place.Set(values)
	return nil
}

// storeAtomic reports whether place can hold t.
func storeAtomic(place reflect.Value, t Term) bool {
	text, isText := AsText(t)
	integer, isInteger := AsBigInt(t)
	float, isNumber := AsFloat(t)
	exact := term.ToRat(t)
	if exact != nil {
		float, _ = exact.Float64()
		isNumber = !math.IsInf(float, 0)
	}
	switch {
	case isText && place.Kind() == reflect.String:
		place.SetString(text)
	case place.Kind() == reflect.Bool && (t == term.True || t == term.False):
		place.SetBool(t == term.True)
	case isInteger && place.Type() == reflect.TypeOf(integer):
		place.Set(reflect.ValueOf(integer))
	case exact != nil && place.Type() == reflect.TypeOf(exact):
		place.Set(reflect.ValueOf(new(big.Rat).Set(exact)))
	case isInteger && place.CanInt():
		if !integer.IsInt64() || place.OverflowInt(integer.Int64()) {
			return false
		}
		place.SetInt(integer.Int64())
	case isInteger && place.CanUint():
		if !integer.IsUint64() || place.OverflowUint(integer.Uint64()) {
			return false
		}
		place.SetUint(integer.Uint64())
	case isNumber && place.CanFloat() && !place.OverflowFloat(float):
		place.SetFloat(float)
	default:
		return false
	}
	return true
}

// storeNatural gives t the Go type that suits it.
func storeNatural(dest *any, t Term, depth int) error {
	if items, isList := AsList(t); isList {
		var list []any
		err := storeList(reflect.ValueOf(&list).Elem(), items, depth+1)
		*dest = list
		return err
	}
	if dict, isDict := term.AsDict(t); isDict {
		var values map[string]any
		err := storeDict(reflect.ValueOf(&values).Elem(), dict, depth+1)
		*dest = values
		return err
	}
	*dest = t
	if IsVar(t) {
		*dest = nil
	} else if text, ok := AsText(t); ok {
		*dest = text
	} else if small, ok := AsInt(t); ok {
		*dest = small
	} else if large, ok := AsBigInt(t); ok {
		*dest = large
	} else if fraction, ok := t.(*term.Rational); ok {
		*dest = new(big.Rat).Set(fraction.Value)
	} else if float, ok := AsFloat(t); ok {
		*dest = float
	}
	return nil
}

// describe gives the Prolog type of t, and the start of its text.
func describe(t Term) string {
	kind := "the term"
	switch t.(type) {
	case *term.Var:
		return "a free variable"
	case term.Atom:
		kind = "the atom"
	case term.String:
		kind = "the string"
	case term.Int, *term.BigInt:
		kind = "the integer"
	case *term.Rational:
		kind = "the rational"
	case term.Float:
		kind = "the float"
	case *term.Struct:
		kind = "the compound"
	}
	if term.IsList(t) {
		kind = "the list"
	} else if term.IsDict(t) {
		kind = "the dict"
	}
	return kind + " " + syntax.NewDialect().Format(t, syntax.Style{Quoted: true, MaxDepth: 8})
}
