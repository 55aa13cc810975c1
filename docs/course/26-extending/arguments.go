package extend

import "github.com/ichiban/prolog/engine"

// Square is what [Row, Column] is in Prolog.
type Square struct{ Row, Column int }

// Term returns [Row, Column].
func (s Square) Term() engine.Term {
	return engine.List(engine.Integer(s.Row), engine.Integer(s.Column))
}

// IntOf reads an integer. Like the others here, it returns the standard error for anything else.
func IntOf(t engine.Term, env *engine.Env) (int, error) {
	switch t := env.Resolve(t).(type) {
	case engine.Integer:
		return int(t), nil
	case engine.Variable:
		return 0, engine.InstantiationError(env)
	default:
		return 0, engine.TypeError(engine.NewAtom("integer"), t, env)
	}
}

// ItemsOf reads a list.
func ItemsOf(t engine.Term, env *engine.Env) ([]engine.Term, error) {
	var items []engine.Term
	list := engine.ListIterator{List: t, Env: env}
	for list.Next() {
		items = append(items, list.Current())
	}
	return items, list.Err()
}

// SquareOf reads [Row, Column].
func SquareOf(t engine.Term, env *engine.Env) (s Square, err error) {
	items, err := ItemsOf(t, env)
	if err != nil {
		return s, err
	}
	if len(items) != 2 {
		return s, engine.TypeError(engine.NewAtom("square"), t, env)
	}
	if s.Row, err = IntOf(items[0], env); err != nil {
		return s, err
	}
	s.Column, err = IntOf(items[1], env)
	return s, err
}
