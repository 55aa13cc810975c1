package machine

import (
	"iter"
	"strconv"
	"strings"

	"chessprolog/internal/engine/term"
)

// Signature is what a mode line says.
type Signature struct {
	Name   term.Atom
	Arity  int
	goals  uint64 // bit i is set if argument i is marked with a colon
	inputs uint64 // likewise, if it is marked +
	nondet bool
}

// ParseModes reads a mode line such as "maplist(:Goal, ?List) is nondet" or "digits(-Codes)// is det".
func ParseModes(line string) (sig Signature, ok bool) {
	sig, name, ok := parseModes(line)
	sig.Name = term.NewAtom(name)
	return sig, ok
}

// parseModes makes no atom of the name.
func parseModes(line string) (sig Signature, name string, ok bool) {
	line, _, _ = strings.Cut(line, "\n")
	at := strings.LastIndex(line, " is ")
	if at < 1 {
		return sig, "", false
	}
	head, answers := line[:at], line[at+len(" is "):]
	sig.nondet = strings.HasPrefix(answers, "nondet") || strings.HasPrefix(answers, "multi")
	head, grammar := strings.CutSuffix(head, "//")
	if open := strings.IndexByte(head, '('); open > 0 && strings.HasSuffix(head, ")") {
		sig.countArguments(head)
		head = head[:open]
	}
	if grammar {
		sig.Arity += 2
	}
	isName := head != "" && !strings.ContainsAny(head, " (")
	return sig, strings.Trim(head, "'"), isName
}

func (sig *Signature) countArguments(head string) {
	for place, mode := range argumentsOf(head) {
		switch {
		case mode == "":
			continue
		case mode[0] == ':':
			sig.goals |= 1 << place
		case mode[0] == '+':
			sig.inputs |= 1 << place
		}
		sig.Arity++
	}
}

// GoalArgument says how a predicate calls one of its arguments.
type GoalArgument struct {
	Form GoalForm
	// Extra is how many arguments are added to a Closure, or UnknownExtra.
	Extra int
}

// GoalForm is what a predicate expects an argument that it calls to be.
type GoalForm uint8

// Each form has a spelling in a mode line, and all but the last have one in meta_predicate/1.
const (
	NotCalled   GoalForm = iota
	Closure              // :Goal, :^Goal, :Goal/2 or :Goal/N; 0, ^ or 2
	GrammarBody          // :Body//; //
	GoalList             // :[Goal]
)

// UnknownExtra is the Extra of :Goal/N, which depends on the other arguments.
const UnknownExtra = -1

// IsGoal reports whether the argument is called just as it stands.
func (a GoalArgument) IsGoal() bool { return a == GoalArgument{Form: Closure} }

// Calls says how p calls its argument i. That is in its mode line, or in the program's meta_predicate/1.
func (p *Proc) Calls(i int) GoalArgument {
	p = p.target
	switch {
	case !p.TakesModule(i), p.Builtin != nil && p.Builtin.Traits.Has(NoGoals):
		return GoalArgument{}
	case p.Meta != nil:
		_, specifiers, _ := term.Callable(p.Meta)
		return MetaArgument(specifiers[i])
	}
	return modeArgument(p.modes, i)
}

// Quantifies reports whether argument i of p is a goal that may start with Variable^, as in bagof/3.
func (p *Proc) Quantifies(i int) bool {
	if !p.Calls(i).IsGoal() {
		return false
	}
	if p.target.Meta != nil {
		_, specifiers, _ := term.Callable(p.target.Meta)
		return term.Is(specifiers[i], term.Caret)
	}
	return strings.HasPrefix(modeOf(p.target.modes, i), ":^")
}

// IsGoalArgument reports whether name/arity, as s sees it, calls its argument i just as that stands.
// It is for laying clauses out, so an operator such as ^ does not count.
func (s *Scope) IsGoalArgument(name term.Atom, arity, i int) bool {
	return arity <= MaxArity && !s.Syntax().IsOperator(name) && s.Lookup(name, arity).Calls(i).IsGoal()
}

// MetaArgument reads one argument of the head that meta_predicate/1 takes.
func MetaArgument(specifier Term) GoalArgument {
	switch specifier := term.Deref(specifier).(type) {
	case term.Int:
		return GoalArgument{Form: Closure, Extra: int(specifier)}
	case term.Atom:
		switch specifier.String() {
		case "^":
			return GoalArgument{Form: Closure}
		case "//":
			return GoalArgument{Form: GrammarBody}
		}
	}
	return GoalArgument{}
}

// modeOf returns the text of argument i of a mode line.
func modeOf(line string, i int) string {
	for n, mode := range argumentsOf(line) {
		if n == i {
			return mode
		}
	}
	return ""
}

// modeArgument reads argument i of a mode line, which is marked with a colon.
func modeArgument(line string, i int) GoalArgument {
	mode := modeOf(line, i)
	_, suffix, isClosure := strings.Cut(mode, "/")
	extra, err := strconv.Atoi(suffix)
	switch {
	case strings.HasPrefix(mode, ":["):
		return GoalArgument{Form: GoalList}
	case suffix == "/":
		return GoalArgument{Form: GrammarBody}
	case isClosure && err != nil:
		extra = UnknownExtra
	}
	return GoalArgument{Form: Closure, Extra: extra}
}

// argumentsOf yields the place and the text of each argument in a mode line.
func argumentsOf(line string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start, depth, place := strings.IndexByte(line, '(')+1, 0, 0
		for at := start; start > 0 && at < len(line) && depth >= 0; at++ {
			switch line[at] {
			case '(', '[':
				depth++
			case ')', ']':
				depth--
			}
			if endsArgument := depth < 0 || (depth == 0 && line[at] == ','); endsArgument {
				if !yield(place, strings.TrimSpace(line[start:at])) {
					return
				}
				start, place = at+1, place+1
			}
		}
	}
}
