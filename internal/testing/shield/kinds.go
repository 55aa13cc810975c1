package shield

import (
	_ "embed"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
)

// builtIn has a line for each of our predicates that SWI-Prolog has built in, rather than in a library.
//
//go:embed built_in.txt
var builtIn string

// isBuiltIn reports whether a test always means the library's predicate by that name. assertion/1 is part of the testing itself.
func isBuiltIn(i indicator) bool {
	word := i.String()
	return word == "assertion/1" || strings.HasPrefix(word, "$") || strings.Contains(builtIn, "\n"+word+"\n") ||
		strings.Contains(builtIn, "\n"+word+"\r")
}

func isNamed(i indicator, names ...string) bool { return slices.Contains(names, i.name.String()) }

func changesClauses(i indicator) bool {
	return isNamed(i, "assert", "asserta", "assertz", "retract", "retractall", "abolish", "dynamic", "clause",
		"thread_local", "nth_clause")
}

func startsDebugger(i indicator) bool {
	return isNamed(i, "trace", "gtrace", "debug", "spy") && i != indicator{i.name, 3}
}

// lastingSections are the sections of the reference whose builtins change something that outlasts a query.
var lastingSections = [...]string{
	"Database", "Global variables", "Records", "Flags", "Operators", "Streams", "Stream properties",
	"Loading and grammars", "Modules", "Tests", "Clause references",
}

// leavesTraces reports whether a later test could tell that p has been called.
func (s *Shield) leavesTraces(p *machine.Proc) bool {
	i := indicatorOf(p)
	switch name := i.name.String(); {
	case isNamed(i, "gensym", "reset_gensym", "set_random", "setrand", "table", "untable"):
		return true
	case p.Builtin == nil, name[0] == '$', strings.HasPrefix(name, "current_"),
		isNamed(i, "phrase", "call_dcg", "clause", "flush_output"):
		return false
	}
	for _, lib := range s.m.Libraries {
		if slices.Contains(lastingSections[:], lib.Title) {
			for n := range lib.Builtins {
				if &lib.Builtins[n] == p.Builtin {
					return true
				}
			}
		}
	}
	return false
}
