package extend

import "github.com/ichiban/prolog/engine"

// RowText is row_text(+Ids, ?Text). An unbound Id is an instantiation error,
// and any other that is no atom is type_error(atom, Id).
func RowText(vm *engine.VM, ids, text engine.Term, k engine.Cont, env *engine.Env) *engine.Promise {
	panic("not written yet: RowText, in 26-extending/row.go")
}
