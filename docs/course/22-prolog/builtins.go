package mini

import (
	"fmt"

	terms "course/19-terms"
)

// Builtin is a predicate in Go that has at most one answer. It reports whether it succeeds.
// Either way it may have bound variables, which its caller undoes.
type Builtin func(m *Machine, args []terms.Term) bool

// Builtins has them all, by key.
var Builtins = map[string]Builtin{
	"true/0": func(*Machine, []terms.Term) bool { return true },
	"fail/0": func(*Machine, []terms.Term) bool { return false },
	"=/2":    func(m *Machine, args []terms.Term) bool { return m.Unify(args[0], args[1]) },
	`\=/2`:   func(m *Machine, args []terms.Term) bool { return differ(m, args[0], args[1]) },

	"is/2":  func(m *Machine, args []terms.Term) bool { return m.Unify(args[0], terms.Int(Eval(args[1]))) },
	"</2":   func(_ *Machine, args []terms.Term) bool { return Eval(args[0]) < Eval(args[1]) },
	">/2":   func(_ *Machine, args []terms.Term) bool { return Eval(args[0]) > Eval(args[1]) },
	"=</2":  func(_ *Machine, args []terms.Term) bool { return Eval(args[0]) <= Eval(args[1]) },
	">=/2":  func(_ *Machine, args []terms.Term) bool { return Eval(args[0]) >= Eval(args[1]) },
	"=:=/2": func(_ *Machine, args []terms.Term) bool { return Eval(args[0]) == Eval(args[1]) },
	`=\=/2`: func(_ *Machine, args []terms.Term) bool { return Eval(args[0]) != Eval(args[1]) },

	"write/1": func(m *Machine, args []terms.Term) bool { return put(m, terms.Format(args[0])) },
	"nl/0":    func(m *Machine, _ []terms.Term) bool { return put(m, "\n") },
}

func differ(m *Machine, a, b terms.Term) bool {
	defer m.Undo(m.Mark())
	return !m.Unify(a, b)
}

func put(m *Machine, text string) bool {
	if _, err := fmt.Fprint(m.Out, text); err != nil {
		panic(Error(err.Error()))
	}
	return true
}
