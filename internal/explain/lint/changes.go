package lint

import (
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
)

// noteChanges looks anywhere in a sentence for goals that change the program, or that ask what it has.
func (c *Checker) noteChanges(s loader.Sentence) {
	term.Walk(s.Term, func(t term.Term) bool {
		name, args, callable := term.Callable(t)
		if !callable || name == term.ListCell || name == term.Nil { // most of a file of data
			return true
		}
		switch name.String() {
		case "assert", "asserta", "assertz":
			if len(args) == 0 { // it is handed to maplist/2 or the like
				c.open = true
			} else {
				c.noteChanging(args[0])
			}
		case "retract", "retractall", "predicate_property":
			if len(args) > 0 {
				c.noteChanging(args[0])
			}
		case "consult", "ensure_loaded", "load_files":
			c.open = c.open || !s.Directive // the survey has seen to a directive
		case "dynamic", "abolish", "current_predicate", "thread_local":
			term.Walk(t, c.noteIndicator)
		}
		return true
	})
}

func (c *Checker) noteChanging(clause term.Term) {
	_, parts, _ := term.Callable(clause)
	switch k := keyOf(clause); {
	case term.IsVar(clause):
		c.open = true
	case k == key{term.Neck, 2}:
		c.noteChanging(parts[0])
	case k == key{term.Colon, 2}:
		c.noteChanging(parts[1])
	default:
		c.changing[k] = true
	}
}

// noteIndicator notes t if it is Name/Arity or Name//Arity. It is for term.Walk.
func (c *Checker) noteIndicator(t term.Term) (goOn bool) {
	slash, parts, _ := term.Callable(t)
	if len(parts) != 2 {
		return true
	}
	name := keyOf(c.m.Unqualified(parts[0])).name
	switch arity, isInt := parts[1].(term.Int); {
	case isInt && slash == term.Slash:
		c.changing[key{name, int(arity)}] = true
	case isInt && slash.String() == "//":
		c.changing[key{name, int(arity) + 2}] = true
	}
	return true
}
