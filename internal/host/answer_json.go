package host

import (
	"bytes"
	"context"
	"encoding/json"
	"math"
	"strings"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// JSON returns the bindings as one object. Numbers are numbers, atoms and strings are
// strings, lists are arrays, a dict is an object without its tag, a free variable is null, and any other compound is
// {"functor":Name,"args":[...]}. What JSON cannot hold, such as a cyclic term, 1r3 or inf, is its text.
// Constraints, if there are any, are a list of texts under the key "constraints", which is no variable's name.
func (a Answer) JSON() string { return a.json(func() {}) }

// JSON is [Answer.JSON] under the limits, as [Interpreter.Equations] is.
func (p *Interpreter) JSON(ctx context.Context, a Answer) (text string, err error) {
	err = p.printing(ctx, func() { text = a.json(p.m.Poll) })
	return text, err
}

func (a Answer) json(poll func()) string {
	w := jsonWriter{dialect: a.dialect, poll: poll}
	w.encoder = json.NewEncoder(&w.quoted)
	w.encoder.SetEscapeHTML(false)
	w.WriteByte('{')
	for i, b := range a.Bindings {
		w.comma(i)
		w.text(b.Name)
		w.WriteByte(':')
		if term.Acyclic(b.Value) {
			w.term(b.Value)
		} else {
			style := syntax.Quoted
			style.Poll = poll
			w.text(a.dialect.Format(b.Value, style))
		}
	}
	if len(a.Constraints) > 0 {
		style := syntax.Quoted
		style.Names, style.Poll = a.names(), poll
		w.comma(len(a.Bindings))
		w.WriteString(`"constraints":[`)
		for i, goal := range a.constraints(style) {
			w.comma(i)
			w.text(goal)
		}
		w.WriteByte(']')
	}
	w.WriteByte('}')
	return w.String()
}

type jsonWriter struct {
	strings.Builder
	dialect *syntax.Dialect
	poll    func()
	encoder *json.Encoder // it writes to quoted
	quoted  bytes.Buffer
	depth   int // of dicts
}

// comma goes before item i.
func (w *jsonWriter) comma(i int) {
	if i > 0 {
		w.WriteByte(',')
	}
}

func (w *jsonWriter) text(text string) {
	w.quoted.Reset()
	_ = w.encoder.Encode(text) // a string always encodes
	w.Write(bytes.TrimSuffix(w.quoted.Bytes(), []byte("\n")))
}

func (w *jsonWriter) term(t Term) {
	open := 0 // objects that end when their last argument does, which is looped on to spare the Go stack
	for knownPartial := false; ; open++ {
		w.poll()
		s, ok := term.Deref(t).(*term.Struct)
		knownPartial = knownPartial && ok && s.Is(term.ListCell, 2)
		if !ok || term.IsDict(s) {
			break
		}
		if !knownPartial && term.IsList(s) {
			break
		}
		knownPartial = s.Is(term.ListCell, 2)
		w.WriteString(`{"functor":`)
		w.text(s.Functor().String())
		w.WriteString(`,"args":[`)
		if len(s.Args) == 0 {
			w.WriteString(strings.Repeat("]}", open+1))
			return
		}
		for _, arg := range s.Args[:len(s.Args)-1] {
			w.term(arg)
			w.WriteByte(',')
		}
		t = s.Args[len(s.Args)-1]
	}
	w.value(term.Deref(t))
	w.WriteString(strings.Repeat("]}", open))
}

// object writes a dict. One with both the keys 1 and '1' would lose a value, so that is written as text.
func (w *jsonWriter) object(d term.Dict) {
	keys, seen := make([]string, d.Len()), map[string]bool{}
	for i := range keys {
		keys[i] = w.dialect.Format(d.Key(i), syntax.Style{Poll: w.poll})
		seen[keys[i]] = true
	}
	if len(seen) < len(keys) {
		w.text(w.dialect.Format(d.Struct, syntax.Style{Quoted: true, Poll: w.poll}))
		return
	}
	w.depth++
	if w.depth > term.MaxDepth {
		panic(term.TooDeep())
	}
	w.WriteByte('{')
	for i, key := range keys {
		w.comma(i)
		w.text(key)
		w.WriteByte(':')
		w.term(d.Value(i))
	}
	w.WriteByte('}')
	w.depth--
}

// value writes a proper list, a dict, or a term that is not compound.
func (w *jsonWriter) value(t Term) {
	if d, isDict := term.AsDict(t); isDict {
		w.object(d)
		return
	}
	if term.IsList(t) {
		w.WriteByte('[')
		for i, item := range term.MustList(t) {
			w.comma(i)
			w.term(item)
		}
		w.WriteByte(']')
		return
	}
	f, isFloat := t.(term.Float)
	switch {
	case term.IsVar(t):
		w.WriteString("null")
	case term.IsInteger(t), isFloat && !math.IsInf(float64(f), 0) && !math.IsNaN(float64(f)):
		w.WriteString(w.dialect.Format(t, syntax.Plain))
	default:
		w.text(w.dialect.Format(t, syntax.Plain))
	}
}
