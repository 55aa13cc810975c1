// Package extend adds predicates that are written in Go to an ichiban interpreter.
package extend

import (
	"context"

	"github.com/ichiban/prolog"
	"github.com/ichiban/prolog/engine"
)

// Register adds the builtins of this lesson.
func Register(p *prolog.Interpreter) {
	p.Register2(engine.NewAtom("shade"), Shade)
	p.Register1(engine.NewAtom("side"), Side)
	p.Register2(engine.NewAtom("row_text"), RowText)
	p.Register4(engine.NewAtom("rook_move"), RookMove)
}

// Shade is shade(+Square, ?Shade), which has one answer.
func Shade(vm *engine.VM, square, shade engine.Term, k engine.Cont, env *engine.Env) *engine.Promise {
	s, err := SquareOf(square, env)
	if err != nil {
		return engine.Error(err)
	}
	name := "dark"
	if (s.Row+s.Column)%2 == 0 {
		name = "light"
	}
	return engine.Unify(vm, shade, engine.NewAtom(name), k, env)
}

// Side is side(?Colour), which has two.
func Side(vm *engine.VM, colour engine.Term, k engine.Cont, env *engine.Env) *engine.Promise {
	var choices []func(context.Context) *engine.Promise
	for _, name := range []string{"white", "black"} {
		choices = append(choices, func(context.Context) *engine.Promise {
			return engine.Unify(vm, colour, engine.NewAtom(name), k, env)
		})
	}
	return engine.Delay(choices...)
}
