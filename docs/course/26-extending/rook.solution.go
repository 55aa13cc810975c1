package extend

import (
	"context"

	"github.com/ichiban/prolog/engine"
)

// RookMove is rook_move(+Size, +Taken, +From, ?To), with its answers in any order.
// It raises the errors that IntOf, ItemsOf and SquareOf return.
func RookMove(vm *engine.VM, size, taken, from, to engine.Term, k engine.Cont, env *engine.Env) *engine.Promise {
	n, err := IntOf(size, env)
	if err != nil {
		return engine.Error(err)
	}
	blocked, err := squareSet(taken, env)
	if err != nil {
		return engine.Error(err)
	}
	start, err := SquareOf(from, env)
	if err != nil {
		return engine.Error(err)
	}
	var choices []func(context.Context) *engine.Promise
	for _, target := range rookTargets(n, blocked, start) {
		choices = append(choices, func(context.Context) *engine.Promise {
			return engine.Unify(vm, to, target.Term(), k, env)
		})
	}
	return engine.Delay(choices...)
}

func squareSet(list engine.Term, env *engine.Env) (map[Square]bool, error) {
	items, err := ItemsOf(list, env)
	if err != nil {
		return nil, err
	}
	set := map[Square]bool{}
	for _, item := range items {
		s, err := SquareOf(item, env)
		if err != nil {
			return nil, err
		}
		set[s] = true
	}
	return set, nil
}

func rookTargets(size int, blocked map[Square]bool, from Square) (targets []Square) {
	onBoard := func(s Square) bool { return min(s.Row, s.Column) >= 1 && max(s.Row, s.Column) <= size }
	for _, step := range []Square{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		s := Square{from.Row + step.Row, from.Column + step.Column}
		for onBoard(s) && !blocked[s] {
			targets = append(targets, s)
			s = Square{s.Row + step.Row, s.Column + step.Column}
		}
	}
	return targets
}
