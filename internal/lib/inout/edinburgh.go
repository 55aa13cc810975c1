package inout

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

// redirections is what see/1 and tell/1 remember: each stream that they have
// made current, with the one to return to when it is closed.
type redirections map[*stream.Stream]*stream.Stream

// redirect points *current at a stream, at a file that is already open under that name, or at a newly opened one.
func redirect(m *machine.Machine, current **stream.Stream, target term.Term, mode stream.Mode) bool {
	earlier := machine.State[redirections](m)
	if *earlier == nil {
		*earlier = redirections{}
	}
	var s *stream.Stream
	switch _, isHandle := target.(*stream.Stream); {
	case !isHandle && !term.Is(target, userAlias) && !isStream(m, []term.Term{target}):
		name, open := textual.MustStrict(target), m.Streams.Streams()
		if i := slices.IndexFunc(open, func(s *stream.Stream) bool {
			return (*earlier)[s] != nil && s.FileName == name && s.IsInput() == (mode == stream.Read)
		}); i >= 0 {
			s = open[i]
		} else {
			s = openFile(m, target, mode, nil)
		}
	case mode == stream.Read:
		in, _ := inputOf(m, []term.Term{target}, 0)
		s = in.Stream
	default:
		out, _ := outputOf(m, []term.Term{target}, 0)
		s = out.s
	}
	if (*earlier)[s] == nil && m.Streams.Descriptor(s) < 0 {
		(*earlier)[s] = *current
	}
	*current = s
	return true
}

func endRedirection(m *machine.Machine, current **stream.Stream) bool {
	s, earlier := *current, *machine.State[redirections](m)
	err := m.Streams.CloseStream(s)
	if before := earlier[s]; before != nil && !before.IsClosed() {
		*current = before
	}
	delete(earlier, s)
	checkIO("write", s, err)
	return true
}

func see(m *machine.Machine, args []term.Term) bool {
	return redirect(m, &m.Streams.In, args[0], stream.Read)
}

func tell(m *machine.Machine, args []term.Term) bool {
	return redirect(m, &m.Streams.Out, args[0], stream.Write)
}

func tellAtEnd(m *machine.Machine, args []term.Term) bool {
	return redirect(m, &m.Streams.Out, args[0], stream.Append)
}

func seen(m *machine.Machine, _ []term.Term) bool { return endRedirection(m, &m.Streams.In) }
func told(m *machine.Machine, _ []term.Term) bool { return endRedirection(m, &m.Streams.Out) }

func seeing(m *machine.Machine, args []term.Term) bool {
	if m.Streams.In == m.Streams.UserIn {
		return m.Unify(args[0], userAlias)
	}
	return m.Unify(args[0], m.Streams.In)
}

func telling(m *machine.Machine, args []term.Term) bool {
	if m.Streams.Out == m.Streams.UserOut {
		return m.Unify(args[0], userAlias)
	}
	return m.Unify(args[0], m.Streams.Out)
}
