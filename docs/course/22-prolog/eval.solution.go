package mini

import terms "course/19-terms"

// Eval works out an expression of integers, +, -, * and abs, as is/2 does.
// For a free variable or anything else, it panics with an Error.
func Eval(t terms.Term) int {
	switch t := terms.Deref(t).(type) {
	case terms.Int:
		return int(t)
	case *terms.Var:
		panic(Error("arithmetic needs a value for " + t.Name))
	}
	key, args := Split(t)
	switch key {
	case "+/2":
		return Eval(args[0]) + Eval(args[1])
	case "-/2":
		return Eval(args[0]) - Eval(args[1])
	case "*/2":
		return Eval(args[0]) * Eval(args[1])
	case "-/1":
		return -Eval(args[0])
	case "abs/1":
		n := Eval(args[0])
		return max(n, -n)
	}
	panic(Error(key + " is not arithmetic"))
}
