package diagnose

import (
	"slices"
	"strings"

	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/term"
)

// Lacks is the message for a feature of SWI-Prolog's that is not here.
func Lacks(feature string) string { return "chessprolog does not have " + feature }

// lackedFeature returns the missing feature that a predicate name belongs to, or "".
func lackedFeature(name string) string {
	switch name {
	case "dif":
		return "dif/2"
	case "freeze", "when", "frozen", "put_attr", "get_attr":
		return "coroutines or attributed variables"
	case "#=", `#\=`, "#<", "#>", "#=<", "#>=", "in", "ins", "label", "labeling", "all_different", "all_distinct", "fd_domain", "fd_labeling":
		return "library(clpfd)"
	case "table", "abolish_all_tables", "tnot":
		return "tabling"
	case "chr_constraint", "chr_type", "chr_option":
		return "library(chr)"
	case "thread_create", "thread_join", "thread_self", "with_mutex", "concurrent_maplist":
		return "threads"
	case "shift", "reset":
		return "delimited continuations"
	}
	return ""
}

func (r *Reporter) unknownProcedure(indicator term.Term) (text, hint string) {
	text = "unknown procedure " + r.show(indicator)
	name, arity, ok := indicatorParts(indicator)
	if !ok {
		return text, ""
	}
	if near := r.Near(name.String(), arity, true); len(near) > 0 {
		return text, "there is " + enumerate(near, "and")
	}
	if feature := lackedFeature(name.String()); feature != "" {
		if feature == "dif/2" {
			hint = `once both sides are bound, X \== Y means the same`
		}
		return text + ": " + Lacks(feature), hint
	}
	if arity == 2 && slices.Contains([]string{"+", "-", "*", "/", "mod", ":="}, name.String()) {
		return text, "arithmetic needs is/2, as in Y is X + 1"
	}
	if near := r.Near(name.String(), arity, false); len(near) > 0 {
		return text, "did you mean " + enumerate(near, "or") + "?"
	}
	return text, "define it, or declare it with `:- dynamic " + r.show(indicator) + ".` if it may have no clauses"
}

// Near lists a few predicates with that very name, or else with a name like it. The user's come first.
func (r *Reporter) Near(name string, arity int, sameName bool) []string {
	const most = 4
	tolerance := 0
	if !sameName {
		tolerance = min(2, (len(name)+1)/3)
	}
	var best []*machine.Proc
	for _, p := range slices.Concat(r.m.User.Procs(), r.m.LibraryProcs()) {
		other := p.Name.String()
		if strings.HasPrefix(other, "$") || sameName && other != name || r.m.User.Lookup(p.Name, p.Arity).Target() != p {
			continue
		}
		if d := distance(squash(name), squash(other), tolerance); d < tolerance {
			tolerance, best = d, []*machine.Proc{p}
		} else if d == tolerance {
			best = append(best, p)
		}
	}
	otherArity := func(p *machine.Proc) bool { return p.Arity != arity }
	if sameArity := slices.DeleteFunc(slices.Clone(best), otherArity); len(sameArity) > 0 {
		best = sameArity
	}
	var near []string
	for _, p := range best[:min(most, len(best))] {
		near = append(near, r.show(p.Indicator()))
	}
	return near
}

// squash makes sumList and sum_list alike.
func squash(name string) []rune { return []rune(strings.ToLower(strings.ReplaceAll(name, "_", ""))) }

// distance counts the insertions, deletions, changes and swaps that turn a into b. Past limit it may be too low, but stays past it.
func distance(a, b []rune, limit int) int {
	if max(len(a)-len(b), len(b)-len(a)) > limit {
		return limit + 1
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case len(a) == 0 || len(b) == 0:
		return len(a) + len(b)
	case limit == 0:
		return 1
	}
	rest := min(distance(a[1:], b, limit-1), distance(a, b[1:], limit-1), distance(a[1:], b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, distance(a[2:], b[2:], limit-1))
	}
	return rest + 1
}
