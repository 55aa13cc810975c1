// Package coroutine has attributed variables as a program sees them, and the goals that wait on them:
// dif/2, freeze/2 and when/2.
//
// What waits is kept in plain terms, and marked as finished by binding a variable. So backtracking and copying need no
// help.
package coroutine

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// Library returns the predicates.
func Library() machine.Library {
	return machine.Library{Title: "Delayed goals and attributed variables", Builtins: builtins}
}

var builtins = []machine.Builtin{
	{
		Modes:   "dif(?A, ?B) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "A and B are different terms, and no later binding may make them the same.",
		Example: "dif(X, a), member(X, [a,b])",
		Output:  "X = b",
		Func:    dif,
	},
	{
		Modes:   "freeze(?Variable, :Goal) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Runs Goal as soon as Variable is bound.",
		Example: "freeze(X, writeln(moved)), X = e4",
		Output:  "moved\nX = e4",
		Control: freeze,
	},
	{
		Modes:   "frozen(@Term, -Goal) is det",
		Traits:  machine.NoEffects,
		Doc:     "Goal is the conjunction of the goals that wait on the variables of Term, or true.",
		Example: "dif(X, a), frozen(X, Goal), X = b",
		Output:  "X = b, Goal = dif(b,a)",
		Func:    frozen,
	},
	{
		Modes:   "when(@Condition, :Goal) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Runs Goal as soon as Condition holds: nonvar(X), ground(X), ?=(X,Y), or those joined by `,` and `;`.",
		Example: "when(ground(X+Y), Z is X+Y), X = 1, Y = 2",
		Output:  "X = 1, Y = 2, Z = 3",
		Control: when,
	},
	{
		Modes:   "put_attr(-Variable, +Module, +Value) is det",
		Traits:  machine.NoEffects,
		Doc:     "Gives Variable an attribute. Binding it to Other then calls Module:attr_unify_hook(Value, Other).",
		Example: "put_attr(_X, colour, white), get_attr(_X, colour, C), del_attr(_X, colour)",
		Output:  "C = white",
		Func:    putAttr,
	},
	{
		Modes:   "get_attr(@Variable, +Module, -Value) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Variable has that attribute.",
		Example: "put_attr(_X, colour, white), get_attr(_X, colour, C), del_attr(_X, colour)",
		Output:  "C = white",
		Func:    getAttr,
	},
	{
		Modes:   "del_attr(@Variable, +Module) is det",
		Traits:  machine.NoEffects,
		Doc:     "Removes an attribute, if Variable has it.",
		Example: "put_attr(X, colour, white), del_attr(X, colour), X = 1",
		Output:  "X = 1",
		Func:    delAttr,
	},
	{
		Modes:   "get_attrs(@Variable, -Attributes) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Attributes is att(Module, Value, More), with [] at the end.",
		Example: "put_attr(_X, colour, white), get_attrs(_X, A), del_attrs(_X)",
		Output:  "A = att(colour,white,[])",
		Func:    getAttrs,
	},
	{
		Modes:   "put_attrs(-Variable, +Attributes) is det",
		Traits:  machine.NoEffects,
		Doc:     "Replaces all the attributes of Variable.",
		Example: "put_attrs(_X, att(colour,white,[])), get_attr(_X, colour, C), del_attrs(_X)",
		Output:  "C = white",
		Func:    putAttrs,
	},
	{
		Modes:   "del_attrs(@Variable) is det",
		Traits:  machine.NoEffects,
		Doc:     "Removes all the attributes of Variable.",
		Example: "dif(X, a), del_attrs(X), X = a",
		Output:  "X = a",
		Func:    delAttrs,
	},
	{
		Modes:   "attvar(@Term) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Term is a variable with an attribute.",
		Example: "dif(X, a), attvar(X), X = b",
		Output:  "X = b",
		Func:    attvar,
	},
	{
		Modes:   "term_attvars(@Term, -Variables) is det",
		Traits:  machine.NoEffects,
		Doc:     "Variables are the attributed variables of Term, and of their attributes.",
		Example: "dif(X, a), term_attvars(f(X,_), L), X = b",
		Output:  "X = b, L = [b]",
		Func:    termAttvars,
	},
	{
		Modes:   "call_residue_vars(:Goal, -Variables) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Runs Goal. Variables are those that it gave attributes to and left unbound.",
		Example: "call_residue_vars(dif(X, a), L), X = b",
		Output:  "X = b, L = [b]",
		Control: callResidueVars,
	},
}

func mustBeUnbound(t term.Term) *term.Var {
	v, ok := t.(*term.Var)
	if !ok {
		panic(term.UninstantiationError(t))
	}
	return v
}

// attributesOf takes any dereferenced term.
func attributesOf(t term.Term) *term.Attribute {
	if v, ok := t.(*term.Var); ok {
		return v.Attributes()
	}
	return nil
}

func putAttr(m *machine.Machine, args []term.Term) bool {
	m.PutAttr(mustBeUnbound(args[0]), term.MustAtom(args[1]), args[2])
	return true
}

func getAttr(m *machine.Machine, args []term.Term) bool {
	if attributesOf(args[0]) == nil {
		return false
	}
	value := args[0].(*term.Var).Attr(term.MustAtom(args[1]))
	return value != nil && m.Unify(args[2], value)
}

func delAttr(m *machine.Machine, args []term.Term) bool {
	if module := term.MustAtom(args[1]); attributesOf(args[0]) != nil {
		m.PutAttr(args[0].(*term.Var), module, nil)
	}
	return true
}

func attributeTerm(a *term.Attribute) term.Term {
	if a == nil {
		return term.Nil
	}
	return term.Make("att", a.Module, a.Value, attributeTerm(a.Next))
}

func getAttrs(m *machine.Machine, args []term.Term) bool {
	all := attributesOf(args[0])
	return all != nil && m.Unify(args[1], attributeTerm(all))
}

func putAttrs(m *machine.Machine, args []term.Term) bool {
	v := mustBeUnbound(args[0])
	m.SetAttributes(v, nil)
	for rest := args[1]; !term.Is(rest, term.Nil); m.Tick() {
		parts, ok := term.Match(rest, term.NewAtom("att"), 3)
		if !ok {
			panic(term.TypeError("attributes", rest))
		}
		m.PutAttr(v, term.MustAtom(parts[0]), parts[1])
		rest = parts[2]
	}
	return true
}

func delAttrs(m *machine.Machine, args []term.Term) bool {
	if attributesOf(args[0]) != nil {
		m.SetAttributes(args[0].(*term.Var), nil)
	}
	return true
}

func attvar(_ *machine.Machine, args []term.Term) bool { return attributesOf(args[0]) != nil }

func variableList(vars []*term.Var) term.Term {
	var list term.Term = term.Nil
	for _, v := range slices.Backward(vars) {
		list = term.Cons(v, list)
	}
	return list
}

func termAttvars(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], variableList(term.AttributedVariables(args[0])))
}

func callResidueVars(m *machine.Machine, args []term.Term) *machine.Step {
	var met []*term.Var
	result, outer := args[1], m.OnAttributed
	listen := func(f func(*term.Var)) {
		before := m.OnAttributed
		m.OnAttributed = f
		m.OnUndo(func() { m.OnAttributed = before })
	}
	listen(func(v *term.Var) {
		met = append(met, v)
		if outer != nil {
			outer(v)
		}
		m.OnUndo(func() { met = met[:len(met)-1] })
	})
	m.OnExit(func() *machine.Step {
		listen(outer)
		isPlain := func(v *term.Var) bool { return v.Attributes() == nil }
		left := slices.DeleteFunc(term.Variables(variableList(met)), isPlain)
		return m.Proceed(m.Unify(result, variableList(left)))
	})
	return m.CallTerm(args[0])
}

// wait adds a record to the list, newest first, that is v's attribute for that module.
func wait(m *machine.Machine, v *term.Var, module term.Atom, record term.Term) {
	records := v.Attr(module)
	if records == nil {
		records = term.Nil
	}
	m.PutAttr(v, module, term.Cons(record, records))
}

// oldestFirst lists the records that wait has added.
func oldestFirst(records term.Term) []term.Term {
	if records == nil {
		return nil
	}
	items := term.MustList(records)
	slices.Reverse(items)
	return items
}

// finish binds the flag of a record, and reports whether the record was still waiting.
func finish(m *machine.Machine, flag term.Term) bool {
	v, waiting := term.Deref(flag).(*term.Var)
	if waiting {
		m.Bind(v, term.True)
	}
	return waiting
}

// forget removes the finished records from the variables of t.
func forget(m *machine.Machine, t term.Term, module term.Atom, finished func(record term.Term) bool) {
	for _, v := range term.Variables(t) {
		records := v.Attr(module)
		for records != nil { // only from the front, which keeps this quick: the others are passed over when they wake
			cell, ok := term.Match(records, term.ListCell, 2)
			if !ok {
				records = nil
			} else if !finished(cell[0]) {
				break
			} else {
				records = cell[1]
			}
		}
		if records != v.Attr(module) {
			m.PutAttr(v, module, records)
		}
	}
}
