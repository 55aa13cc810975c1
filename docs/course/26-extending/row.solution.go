package extend

import (
	"strings"

	"github.com/ichiban/prolog/engine"
)

// RowText is row_text(+Ids, ?Text). An unbound Id is an instantiation error,
// and any other that is no atom is type_error(atom, Id).
func RowText(vm *engine.VM, ids, text engine.Term, k engine.Cont, env *engine.Env) *engine.Promise {
	items, err := ItemsOf(ids, env)
	if err != nil {
		return engine.Error(err)
	}
	var names []string
	for _, item := range items {
		switch id := env.Resolve(item).(type) {
		case engine.Atom:
			names = append(names, id.String())
		case engine.Variable:
			return engine.Error(engine.InstantiationError(env))
		default:
			return engine.Error(engine.TypeError(engine.NewAtom("atom"), id, env))
		}
	}
	return engine.Unify(vm, text, engine.NewAtom(strings.Join(names, " ")), k, env)
}
