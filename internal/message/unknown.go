package message

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/engine/arith"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Lacks is the message for a feature of SWI-Prolog's that is not here.
func Lacks(feature string) string { return "chessprolog does not have " + feature }

// lackedFeature returns the missing feature that a predicate name belongs to, or "".
func lackedFeature(name string) string {
	switch name {
	case "interpolate_string":
		return "string interpolation"
	case "chr_constraint", "chr_type", "chr_option", "find_chr_constraint", "chr_show_store", "chr_trace":
		return "library(chr)"
	case "thread_create", "thread_join", "thread_self", "thread_send_message", "thread_get_message",
		"thread_peek_message", "thread_detach", "thread_exit", "thread_signal", "thread_property", "thread_at_exit",
		"thread_wait", "threads", "thread_statistics",
		"thread_pool_create", "thread_create_in_pool", "is_thread", "current_thread",
		"message_queue_create", "message_queue_destroy", "message_queue_property",
		"mutex_create", "mutex_destroy", "mutex_lock", "mutex_trylock", "mutex_unlock", "mutex_property":
		return "threads"
	case "on_signal":
		return "hooks on signals"
	case "shell":
		return "a way to run other programs"
	case "undefined", "call_delays", "call_residual_program", "delays_residual_program", "not_exists":
		return "the well-founded semantics"
	case "answer_count_restraint", "radial_restraint":
		return "restraints on tables"
	case "abolish_monotonic_tables":
		return "monotonic tables"
	case "engine_create", "engine_next":
		return "engines"
	case "shift", "reset":
		return "delimited continuations"
	}
	return ""
}

// unknownProcedure describes the call of a predicate that the machine does not have.
func (r *Reporter) unknownProcedure(indicator term.Term, inGrammar bool) (text, hint string) {
	scope, plain := r.m.User.Strip(indicator)
	name, arity, ok := indicatorParts(plain)
	if !ok {
		return "unknown procedure " + r.show(indicator), ""
	}
	if name == term.DictName {
		return "expected a goal, found a dict", "to run a goal that is in a dict, write call(Dict.key)"
	}
	var own []Predicate
	visible := scope.Names(nil)
	if scope != r.m.User {
		visible = append(visible, r.m.User.Names(nil)...)
	}
	for _, p := range visible {
		known := Predicate{p.Name, p.Arity, p.Name == name && slices.ContainsFunc(p.Target().Clauses(), IsGrammarRule)}
		if scope == r.m.User || !slices.Contains(own, known) {
			own = append(own, known)
		}
	}
	called := Predicate{name, arity, inGrammar}
	prefix := ""
	if scope != r.m.User {
		prefix = r.show(scope.Name) + ":"
	}
	text, hint, _ = r.unknownIn(prefix, called, own)
	var owners []string
	for _, module := range r.m.Modules() {
		if module.Origin == machine.UserCode && slices.ContainsFunc(module.Names(name), func(p *machine.Proc) bool {
			return p.Arity == arity && p.IsUsers()
		}) {
			owners = append(owners, r.show(module.Name))
		}
	}
	switch unread := r.unreadHint(name.String()); {
	case unread != "" && !slices.ContainsFunc(own, func(p Predicate) bool { return p.Name == name }):
		hint = unread
	case len(owners) > 0:
		hint = fmt.Sprintf("it is defined in %s, and not imported here: export and import it, or call it as %s:%s",
			Enumerate(owners, "and"), owners[0], r.show(name))
	case r.isUndeclared(scope):
		hint = "no file that is loaded declares the module " + r.show(scope.Name)
	}
	return text, hint
}

// isUndeclared reports whether scope is a module that exists only because a goal names it.
func (r *Reporter) isUndeclared(scope *machine.Scope) bool {
	hasNoFile := scope != r.m.User && scope.Origin == machine.UserCode && scope.File == ""
	return hasNoFile && len(scope.Procs()) == 0 && !machine.IsStandardLibrary(scope.Name.String())
}

// Predicate names a predicate.
// The Arity of one that is defined by, or called from, a grammar rule counts the two lists.
type Predicate struct {
	Name    term.Atom
	Arity   int
	Grammar bool
}

func (p Predicate) String() string {
	if p.Grammar && p.Arity >= 2 {
		return fmt.Sprintf("%s//%d", syntax.QuoteAtom(p.Name.String()), p.Arity-2)
	}
	return fmt.Sprintf("%s/%d", syntax.QuoteAtom(p.Name.String()), p.Arity)
}

// Guess is what the call of an unknown predicate was probably meant to be.
type Guess struct {
	Slip       bool   // the hint names a predicate that was probably meant
	OtherArity bool   // that predicate has the same name
	Name       string // of the only near miss, if that has the right arity
	Library    string // that has the predicate, and must be imported
}

// Unknown describes the call of a predicate that neither the library nor the program's own predicates define.
func (r *Reporter) Unknown(called Predicate, own []Predicate) (text, hint string, guess Guess) {
	return r.unknownIn("", called, own)
}

// unknownIn is Unknown for a call in a module, whose name and colon are the prefix.
func (r *Reporter) unknownIn(prefix string, called Predicate, own []Predicate) (text, hint string, guess Guess) {
	slip := Guess{Slip: true}
	name, plain := called.Name.String(), Predicate{Name: called.Name, Arity: called.Arity}
	text = "unknown procedure " + prefix + plain.String()
	switch plain.String() {
	case ":-/2", "-->/2", "=>/2":
		return "a rule cannot be run as a goal",
			"rules belong in a file, which you then load; at the prompt, [user]. lets you type some", slip
	case ":-/1", "?-/1":
		return "a directive cannot be run as a goal", "leave out the " + name, slip
	case "{}/1":
		return text, "braces belong in grammar rules, which are written with -->; to group goals, use ( and ); " +
			Lacks("library(clpr) or library(clpq), whose constraints are written so"), slip
	}
	known, isOwn := slices.Clone(own), make(map[Predicate]bool, len(own))
	for _, p := range own {
		isOwn[p] = true
	}
	for _, p := range r.libraryPredicates() {
		if !isOwn[p] {
			known = append(known, p)
		}
	}
	switch {
	case called.Grammar && slices.Contains(known, Predicate{Name: called.Name, Arity: called.Arity - 2}):
		return text, Predicate{Name: called.Name, Arity: called.Arity - 2}.String() +
			" is not a grammar rule; in a rule written with -->, put an ordinary goal in braces, as in { Goal }", slip
	case !called.Grammar && (slices.Contains(own, Predicate{called.Name, called.Arity + 2, true}) ||
		slices.Contains(own, Predicate{called.Name, called.Arity + 1, true})):
		return text, name + " is a grammar rule: call it through phrase/2, as in phrase(" + name + ", List)", slip
	case called.Arity == 2 && (name == `/\` || name == `\/`):
		return text, name + " works on the bits of integers; " +
			`between goals, write a comma for "and" and ; for "or"`, slip
	case name == ":=", r.m.Syntax.IsOperator(called.Name) && arith.Exists(called.Name, called.Arity):
		return text, "arithmetic needs is/2, as in Y is X + 1", slip
	}
	hasNamesake := slices.ContainsFunc(own, func(p Predicate) bool { return p.Name == called.Name })
	if hint, library := r.importHint(called); hint != "" && !hasNamesake {
		return text, hint, Guess{Slip: true, Library: library}
	}
	if near := nearest(name, called.Arity, 0, known); len(near) > 0 && near[0].Name == called.Name {
		return text, "there is " + Enumerate(spell(near), "and"), Guess{Slip: true, OtherArity: true}
	}
	if feature := lackedFeature(name); feature != "" {
		return text + ": " + Lacks(feature), "", slip
	}
	if near := nearest(name, called.Arity, tolerance(name), known); len(near) > 0 {
		if isLibrarys := func(p Predicate) bool { return !isOwn[p] }; !isLibrarys(near[0]) {
			near = slices.DeleteFunc(near, isLibrarys)
		}
		guess.Slip = isOwn[near[0]]
		if len(near) == 1 && near[0].Arity == called.Arity {
			guess.Name = near[0].Name.String()
		}
		return text, "did you mean " + Enumerate(spell(near), "or") + "?", guess
	}
	if called.Grammar && called.Arity == 2 {
		hint = fmt.Sprintf("define %s with a grammar rule, or write [%s] if it is a word of the input", called, name)
		return text, hint, guess
	}
	if isSymbolic(name) { // symbols are seldom meant as a new predicate
		return text, "", guess
	}
	return text, "define it, or declare it with `:- dynamic " + plain.String() + ".` if it may have no clauses", guess
}

// libraryListing has the library's predicates in order, as they were with that many libraries.
type libraryListing struct {
	predicates []Predicate
	libraries  int
}

// libraryPredicates sorts them only once, since an editor asks about each unknown name at each key.
func (r *Reporter) libraryPredicates() []Predicate {
	if r.library.libraries != len(r.m.Libraries) {
		r.library = libraryListing{libraries: len(r.m.Libraries)}
		for _, p := range r.m.LibraryProcs() {
			r.library.predicates = append(r.library.predicates, Predicate{Name: p.Name, Arity: p.Arity})
		}
	}
	return r.library.predicates
}

// importHint names the library that has a predicate, if that is one which must be imported.
func (r *Reporter) importHint(called Predicate) (hint, library string) {
	for _, lib := range r.m.Libraries {
		if module := r.m.LibraryModule(lib.Module); module != nil &&
			slices.ContainsFunc(module.Exports, func(p *machine.Proc) bool {
				return p.Name == called.Name && p.Arity == called.Arity
			}) {
			return fmt.Sprintf("it belongs to library(%s): put `:- use_module(library(%[1]s)).` at the top of the file",
				lib.Module), lib.Module
		}
	}
	if name := called.Name.String(); name == "fd_domain" || name == "fd_labeling" || name == "fd_all_different" {
		return "that is GNU Prolog's name; here library(clpfd) has ins/2, label/1 and all_different/1", ""
	}
	return "", ""
}

func isSymbolic(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return !syntax.IsAlphanumeric(first)
}

// tolerance is how many slips a name may hold and still be recognised. A name made of symbols has no near misses.
func tolerance(name string) int {
	if isSymbolic(name) {
		return 0
	}
	const twoSlips = 7
	if len(name) >= twoSlips {
		return 2
	}
	return min(1, (len(name)+1)/3)
}

// Near lists a few predicates with that very name, or else with a name like it. The user's come first.
func (r *Reporter) Near(name string, arity int, sameName bool) []string {
	var known []Predicate
	for _, p := range slices.Concat(r.m.User.Names(nil), r.m.LibraryProcs()) {
		if r.m.User.Lookup(p.Name, p.Arity).Target() == p.Target() && (!sameName || p.Name.String() == name) {
			known = append(known, Predicate{Name: p.Name, Arity: p.Arity})
		}
	}
	return spell(nearest(name, arity, tolerance(name), known))
}

func nearest(name string, arity, tolerance int, known []Predicate) (best []Predicate) {
	const most, longest = 4, 200
	squashed := squash(name)
	for _, p := range known {
		other := p.Name.String()
		if strings.HasPrefix(other, "$") || (len(name) > longest && other != name) {
			continue
		}
		if !isAboutAsLong(other, len(squashed), tolerance) {
			continue
		}
		if d := distance(squashed, squash(other), tolerance); d < tolerance {
			tolerance, best = d, []Predicate{p}
		} else if d == tolerance {
			best = append(best, p)
		}
	}
	for _, differs := range []func(Predicate) bool{
		func(p Predicate) bool { return p.Name.String() != name },
		func(p Predicate) bool { return p.Arity != arity },
	} {
		if closer := slices.DeleteFunc(slices.Clone(best), differs); len(closer) > 0 {
			best = closer
		}
	}
	return best[:min(most, len(best))]
}

func spell(predicates []Predicate) (names []string) {
	for _, p := range predicates {
		names = append(names, p.String())
	}
	return names
}

// isAboutAsLong rules most names out before they are squashed, which a program of thousands of predicates would feel.
func isAboutAsLong(name string, length, tolerance int) bool {
	difference := utf8.RuneCountInString(name) - strings.Count(name, "_") - length
	return -tolerance <= difference && difference <= tolerance
}

// squash makes sumList and sum_list alike.
func squash(name string) []rune { return []rune(strings.ToLower(strings.ReplaceAll(name, "_", ""))) }

// distance counts the insertions, deletions, changes and swaps that turn a into b. Past limit it may be too low, but
// stays past it.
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
	haveTwo := len(a) > 1 && len(b) > 1
	if haveTwo && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, distance(a[2:], b[2:], limit-1))
	}
	return rest + 1
}

// MayMean reports whether a head for one predicate may be a slip for another, in its name or its arity.
func MayMean(written, meant Predicate) bool {
	if written.Name == meant.Name {
		return written.Arity != meant.Arity
	}
	return written.Arity == meant.Arity && Misspelt(written.Name.String(), meant.Name.String())
}
