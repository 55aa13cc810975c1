package loader

import (
	"fmt"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/inout"
	"chessprolog/internal/message"
)

// linesOf returns the parts of a message for print_message_lines/3, or nil if it is neither format/2
// nor the program's own.
func linesOf(m *machine.Machine, message term.Term) term.Term {
	if parts, ok := term.Match(message, term.NewAtom("format"), 2); ok {
		return term.List(term.Pair(term.Minus, parts[0], parts[1]))
	}
	lines, module := m.NewVar(), m.FindModule(term.NewAtom("prolog"))
	if module != nil && module.Lookup(term.NewAtom("message"), 3).IsUsers() &&
		m.Once(module.WithModule(term.Make("message", message, lines, term.Nil))) {
		return lines
	}
	return nil
}

func printMessage(m *machine.Machine, args []term.Term) bool {
	kind, said, report := term.MustAtom(args[0]), args[1], message.Of(m)
	msg := message.Message{Warning: kind.String() == "warning"}
	isFault := kind.String() == "error" || msg.Warning
	isChatter := kind.String() == "informational" || kind.String() == "banner"
	printed := kind.String() != "silent" && !(isChatter && inout.PreferencesOf(m).Silent)
	hooked := m.User.Lookup(term.NewAtom("message_hook"), 3).IsUsers()
	if !printed && !hooked {
		return true
	}
	lines := linesOf(m, said)
	if lines == nil {
		msg.Text = m.Syntax.Format(said, syntax.Style{Quoted: true, MaxDepth: 20})
		if isError(said) {
			msg.Culprit, msg.Text, msg.Hint = report.Words(said)
		}
		lines = term.List(term.Pair(term.Minus, term.NewAtom("~w"), term.List(term.String(msg.Text))))
	}
	takenByHook := hooked && m.Once(term.Make("message_hook", said, kind, lines))
	if takenByHook || !printed {
		return true
	}
	if !isFault {
		return m.Once(term.Make("print_message_lines", stream.UserError, term.Make("kind", kind), lines))
	}
	text := m.NewVar()
	print := term.Make("print_message_lines", term.NewAtom("current_output"), term.NewAtom(""), lines)
	m.Once(term.Make("with_output_to", term.Make("string", text), print))
	msg.Text = strings.TrimRight(m.Syntax.Format(text, syntax.Plain), "\n")
	fmt.Fprintln(m.Streams.UserErr, report.Render(msg, report.Colour))
	return true
}

func isError(t term.Term) bool {
	_, ok := term.Match(t, term.NewAtom("error"), 2)
	return ok
}
