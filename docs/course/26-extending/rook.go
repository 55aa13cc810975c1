package extend

import "github.com/ichiban/prolog/engine"

// RookMove is rook_move(+Size, +Taken, +From, ?To), with its answers in any order.
// It raises the errors that IntOf, ItemsOf and SquareOf return.
func RookMove(vm *engine.VM, size, taken, from, to engine.Term, k engine.Cont, env *engine.Env) *engine.Promise {
	panic("not written yet: RookMove, in 26-extending/rook.go")
}
