package machine

import (
	"slices"
	"strings"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Builtin declares a predicate written in Go. Registration, help/1, completion
// and the reference page all come from it, and the tests run its example.
type Builtin struct {
	// Modes is the mode line, in prefix form even for an operator:
	// "atom_length(+Atom, -Length) is det". Mark goal arguments with a colon.
	// Only a nondet or multi builtin may use Choose, OneOf or Each.
	Modes string
	// Doc is the meaning, in a line. A builtin whose name starts with $ needs none, and is left out of the help.
	Doc string
	// Example is a query, and Output what `chessprolog -q` prints for it, less the last newline.
	Example, Output string
	// Func reports whether the call succeeds, and raises errors with panic.
	// The arguments are dereferenced. A det or semidet Func must not keep the slice.
	Func func(m *Machine, args []Term) bool
	// Control replaces Func in a builtin that calls goals. It must read args before it starts another call.
	Control func(m *Machine, args []Term) *Step
}

// Signature is what a mode line says.
type Signature struct {
	Name   term.Atom
	Arity  int
	goals  uint64 // bit i is set if argument i is a goal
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
		sig.countArguments(head[open+1 : len(head)-1])
		head = head[:open]
	}
	if grammar {
		sig.Arity += 2
	}
	return sig, strings.Trim(head, "'"), head != "" && !strings.ContainsRune(head, ' ') && !strings.ContainsRune(head, '(')
}

func (sig *Signature) countArguments(modes string) {
	depth, starting := 0, true
	for _, r := range modes {
		if starting && r != ' ' {
			switch r {
			case ':':
				sig.goals |= 1 << sig.Arity
			case '+':
				sig.inputs |= 1 << sig.Arity
			}
			sig.Arity++
			starting = false
		}
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case ',':
			starting = depth == 0
		}
	}
}

// arguments dereferences the arguments of a call of the builtin p, and blames it for any error.
func (m *Machine) arguments(p *Proc) []Term {
	m.running = p
	args := m.Args[:p.Arity]
	for i, arg := range args {
		args[i] = term.Deref(arg)
	}
	return args
}

// RunInline runs an Inline builtin on the arguments in Args. The caller counts the inference.
func (m *Machine) RunInline(p *Proc) bool { return p.Builtin.Func(m, m.arguments(p)) }

func runDet(m *Machine, p *Proc) *Step { return m.Proceed(m.RunInline(p)) }

func runNondet(m *Machine, p *Proc) *Step {
	return m.Proceed(p.Builtin.Func(m, slices.Clone(m.arguments(p))))
}

func runControl(m *Machine, p *Proc) *Step { return p.Builtin.Control(m, m.arguments(p)) }

// Library is a group of predicates, and a section of the reference.
type Library struct {
	Title    string
	Builtins []Builtin
	// Source is Prolog text. A predicate in it is public if it has a %! mode line.
	File, Source string
	Origin       Origin
	// Module, if set, is the name that use_module(library(Module)) takes. Until then its predicates and Operators do not exist.
	Module    string
	Operators func() []syntax.Operator // may be nil
	scope     *Scope
}

// Running returns the builtin that is running.
func (m *Machine) Running() *Proc { return m.running }

// Blame makes p the running builtin again, after it has called other goals.
func (m *Machine) Blame(p *Proc) { m.running = p }

// IsInput reports whether the mode line of p wants argument i to be bound.
func (p *Proc) IsInput(i int) bool { return (p.inputs|p.goals)>>i&1 != 0 }
