// Package trace shows a run port by port: to the user, who steps through it with trace/0 and spy/1, and to a front
// end, as a recording. Start with tracer.go. commands.go has the predicates, and record.go the recording.
package trace

import (
	"fmt"
	"io"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/lib/inout"
)

// Mode is the state of the debugger between queries.
type Mode string

// The modes. Debug stops only at spy points; Trace shows every port.
const (
	Off   Mode = ""
	Debug Mode = "debug"
	Trace Mode = "trace"
)

// Tracer is the debugger that the user talks to.
type Tracer struct {
	m         *machine.Machine
	watcher   *ports.Watcher
	mode      Mode
	creeping  bool       // ports are shown; leap turns it off until the next spy point or query
	skipping  *ports.Box // nothing inside it is shown
	unleashed ports.Port // the ports at which it does not stop
	spies     map[*machine.Proc]bool
}

// TracerOf returns the machine's Tracer.
func TracerOf(m *machine.Machine) *Tracer {
	t := machine.State[Tracer](m)
	if t.m == nil {
		t.m, t.spies = m, map[*machine.Proc]bool{}
		t.watcher = ports.NewWatcher(m, t)
	}
	return t
}

// Mode returns the present mode.
func (t *Tracer) Mode() Mode { return t.mode }

// StartQuery tells the tracer of a new query, whose variables it then knows by name.
func (t *Tracer) StartQuery(query *syntax.Sentence) {
	ports.SetQuery(t.m, query)
	t.watcher.Reset()
	t.setMode(t.mode)
}

func (t *Tracer) setMode(mode Mode) {
	t.mode, t.creeping, t.skipping = mode, mode == Trace, nil
	inout.PreferencesOf(t.m).Debug = mode != Off
	t.attach()
}

// attach lets the program run at full speed whenever there is nothing to stop for.
func (t *Tracer) attach() {
	if other := t.m.Debugger(); other != nil && other != t.watcher { // why/1 or search_tree/1 is watching
		return
	}
	spying := t.mode != Off && len(t.spies) > 0
	if t.creeping || spying {
		t.m.SetDebugger(t.watcher)
	} else if t.m.Debugging() {
		t.m.SetDebugger(nil)
	}
}

// Port implements ports.Listener.
func (t *Tracer) Port(p ports.Port, b *ports.Box) ports.Action {
	switch {
	case t.skipping != nil && b.Depth > t.skipping.Depth:
		return ports.GoOn
	case t.mode != Off && t.spies[b.Proc]:
		t.creeping = true
	}
	t.skipping = nil
	if !t.creeping {
		return ports.GoOn
	}
	stops := p&t.unleashed == 0 && t.m.Streams.UserIn.IsTerminal()
	if !stops {
		t.say(t.line(p, b) + "\n")
		return ports.GoOn
	}
	return t.ask(p, b)
}

func (t *Tracer) say(text string) {
	errs := t.m.Streams.UserErr
	if out := t.m.Streams.UserOut; out.Column() > 0 && out.IsTerminal() && errs.IsTerminal() {
		text = "\n" + text
		out.SetColumn(0)
	}
	_, _ = io.WriteString(errs, text) // a trace that cannot be written must not change the run
}

func (t *Tracer) line(p ports.Port, b *ports.Box) string {
	marker := "   "
	if t.spies[b.Proc] {
		marker = " * "
	}
	known := ports.NamesFor(t.m, b.Goal, b)
	line := fmt.Sprintf("%s%s: (%d) %s", marker, p, b.Depth, ports.WriteCall(t.m, b.Proc, b.Goal, known))
	var notes []string
	if p == ports.Exit && b.Clause != nil && b.Clause.Source != nil {
		notes = append(notes, "by "+ports.PlaceOf(b.Clause))
	} else if b.Woken {
		notes = append(notes, "woken")
	} else if site := ports.SiteOf(b.Site); site != "" {
		notes = append(notes, "at "+site)
	}
	if text := ports.Domains(t.m, b.Goal, known); text != "" {
		notes = append(notes, text)
	}
	if notes == nil {
		return line
	}
	return line + "  % " + strings.Join(notes, "; ")
}

// Matched implements ports.Listener.
func (*Tracer) Matched(*ports.Box) {}

// Control implements ports.Listener.
func (*Tracer) Control(*machine.Goal, machine.Event) {}

// Closed implements ports.Listener.
func (*Tracer) Closed(*ports.Box) {}

const keyHelp = `  c, Space, Enter  creep: go to the next port      r  retry: start this goal again
  s  skip: run this goal without showing it        f  fail: make this goal fail
  l  leap: run on to the next spy point            a  abort: stop the query
  g  goals: show the stack of goals                b  board: draw the pieces in this goal
  +  spy on this predicate    -  stop spying       n  nodebug: finish without the debugger
`

// ask shows a port and obeys keys until one resumes the run.
func (t *Tracer) ask(p ports.Port, b *ports.Box) ports.Action {
	for {
		t.say(t.line(p, b) + " ? ")
		key, err := t.m.Streams.ReadKey()
		if err != nil {
			key = 'a'
		}
		switch key {
		case 'c', ' ', '\r', '\n':
			t.say("creep\n")
			return ports.GoOn
		case 's':
			t.say("skip\n")
			t.skipping = b
			return ports.GoOn
		case 'l':
			t.say("leap\n")
			t.creeping = false
			t.attach()
			return ports.GoOn
		case 'n':
			t.say("nodebug\n")
			t.setMode(Off)
			return ports.GoOn
		case 'r':
			t.say("retry\n")
			return ports.RetryBox
		case 'f':
			t.say("fail\n")
			return ports.FailBox
		case 'a', '\x03', '\x04':
			t.say("abort\n")
			t.creeping = false
			panic(machine.ErrAborted)
		case 'g':
			t.say("goals\n")
			t.showStack(b)
		case 'b':
			t.say("board\n")
			t.draw(b)
		case '+':
			t.say("spy\n")
			t.spies[b.Proc] = true
		case '-':
			t.say("nospy\n")
			delete(t.spies, b.Proc)
		default:
			t.say("help\n" + keyHelp)
		}
	}
}

func (t *Tracer) showStack(b *ports.Box) {
	const most = 20
	for shown := 0; b != nil; b, shown = b.Parent, shown+1 {
		if shown == most {
			t.say(fmt.Sprintf("    ... and %d more\n", b.Depth))
			return
		}
		line := fmt.Sprintf("    [%d] %s", b.Depth, b.Text(t.m))
		if site := ports.SiteOf(b.Site); site != "" {
			line += "  % at " + site
		}
		t.say(line + "\n")
	}
}

// draw leaves the picture to '$draw_goal'/1, which a library may define: the host knows nothing of chess.
func (t *Tracer) draw(b *ports.Box) {
	m, hook := t.m, term.NewAtom("$draw_goal")
	out := m.Streams.Out
	m.SetDebugger(nil)
	m.Streams.Out = m.Streams.UserErr
	defer func() {
		m.Streams.Out = out
		t.attach()
	}()
	drawn := m.LibraryProc(hook, 1) != nil && m.Try(func() bool { return m.Once(term.New(hook, b.Goal)) })
	if !drawn {
		t.say("    This goal holds no list of pieces.\n")
	}
}

// TraceAll shows every port, and stops at none.
func (t *Tracer) TraceAll() {
	t.unleashed = ports.All
	t.setMode(Trace)
}
