package debug

import (
	"fmt"
	"io"
	"math/bits"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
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
	watcher
	mode      Mode
	creeping  bool // ports are shown; leap turns it off until the next spy point or query
	skipping  *box // nothing inside it is shown
	unleashed port // the ports at which it does not stop
	spies     map[*machine.Proc]bool
	query     *syntax.Sentence
}

// TracerOf returns the machine's Tracer.
func TracerOf(m *machine.Machine) *Tracer {
	t := machine.State[Tracer](m)
	if t.m == nil {
		t.m, t.listener, t.spies = m, t, map[*machine.Proc]bool{}
	}
	return t
}

// Mode returns the present mode.
func (t *Tracer) Mode() Mode { return t.mode }

// StartQuery tells the tracer of a new query, whose variables it then knows by name.
func (t *Tracer) StartQuery(query *syntax.Sentence) {
	t.query, t.current, t.waking = query, nil, nil
	t.setMode(t.mode)
}

func (t *Tracer) setMode(mode Mode) {
	t.mode, t.creeping, t.skipping = mode, mode == Trace, nil
	t.attach()
}

// attach lets the program run at full speed whenever there is nothing to stop for.
func (t *Tracer) attach() {
	if other := t.m.Debugger(); other != nil && other != &t.watcher { // why/1 or search_tree/1 is watching
		return
	}
	if t.creeping || t.mode != Off && len(t.spies) > 0 {
		t.m.SetDebugger(&t.watcher)
	} else if t.m.Debugging() {
		t.m.SetDebugger(nil)
	}
}

func (t *Tracer) queryNames() names {
	known := names{}
	if t.query != nil {
		for _, name := range t.query.Names {
			if v, ok := term.Deref(name.Var).(*term.Var); ok && known[v] == "" {
				known[v] = name.Text
			}
		}
	}
	return known
}

var portNames = [...]string{"Call", "Exit", "Redo", "Fail", "Exception"}

func (t *Tracer) port(p port, b *box) action {
	switch {
	case t.skipping != nil && b.depth > t.skipping.depth:
		return goOn
	case t.mode != Off && t.spies[b.proc]:
		t.creeping = true
	}
	if t.skipping = nil; !t.creeping {
		return goOn
	}
	if p&t.unleashed != 0 || !t.m.Streams.UserIn.IsTerminal() {
		t.say(t.line(p, b) + "\n")
		return goOn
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

func (t *Tracer) line(p port, b *box) string {
	marker := "   "
	if t.spies[b.proc] {
		marker = " * "
	}
	known := namesFor(t.m, b.goal, b)
	line := fmt.Sprintf("%s%s: (%d) %s", marker, portNames[bits.TrailingZeros8(uint8(p))], b.depth,
		writeCall(t.m, b.proc, b.goal, known))
	var notes []string
	if p == exitPort && b.clause != nil && b.clause.Source != nil {
		notes = append(notes, "by "+placeOf(b.clause))
	} else if b.woken {
		notes = append(notes, "woken")
	} else if site := siteOf(b.site); site != "" {
		notes = append(notes, "at "+site)
	}
	if text := domains(t.m, b.goal, known); text != "" {
		notes = append(notes, text)
	}
	if notes == nil {
		return line
	}
	return line + "  % " + strings.Join(notes, "; ")
}

func (*Tracer) clause(*box)                          {}
func (*Tracer) control(*machine.Goal, machine.Event) {}
func (*Tracer) closed(*box)                          {}

const keyHelp = `  c, Space, Enter  creep: go to the next port      r  retry: start this goal again
  s  skip: run this goal without showing it        f  fail: make this goal fail
  l  leap: run on to the next spy point            a  abort: stop the query
  g  goals: show the stack of goals                b  board: draw the pieces in this goal
  +  spy on this predicate    -  stop spying       n  nodebug: finish without the debugger
`

// ask shows a port and obeys keys until one resumes the run.
func (t *Tracer) ask(p port, b *box) action {
	for {
		t.say(t.line(p, b) + " ? ")
		key, err := t.m.Streams.ReadKey()
		if err != nil {
			key = 'a'
		}
		switch key {
		case 'c', ' ', '\r', '\n':
			t.say("creep\n")
			return goOn
		case 's':
			t.say("skip\n")
			t.skipping = b
			return goOn
		case 'l':
			t.say("leap\n")
			t.creeping = false
			t.attach()
			return goOn
		case 'n':
			t.say("nodebug\n")
			t.setMode(Off)
			return goOn
		case 'r':
			t.say("retry\n")
			return retryBox
		case 'f':
			t.say("fail\n")
			return failBox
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
			t.spies[b.proc] = true
		case '-':
			t.say("nospy\n")
			delete(t.spies, b.proc)
		default:
			t.say("help\n" + keyHelp)
		}
	}
}

func (t *Tracer) showStack(b *box) {
	const most = 20
	for shown := 0; b != nil; b, shown = b.parent, shown+1 {
		if shown == most {
			t.say(fmt.Sprintf("    ... and %d more\n", b.depth))
			return
		}
		line := fmt.Sprintf("    [%d] %s", b.depth, b.text(t.m))
		if site := siteOf(b.site); site != "" {
			line += "  % at " + site
		}
		t.say(line + "\n")
	}
}

// draw leaves the picture to '$draw_goal'/1, which a library may define: the host knows nothing of chess.
func (t *Tracer) draw(b *box) {
	m, hook := t.m, term.NewAtom("$draw_goal")
	out := m.Streams.Out
	m.SetDebugger(nil)
	m.Streams.Out = m.Streams.UserErr
	defer func() {
		m.Streams.Out = out
		t.attach()
	}()
	if m.LibraryProc(hook, 1) == nil || !m.Try(func() bool { return m.Once(term.New(hook, b.goal)) }) {
		t.say("    This goal holds no list of pieces.\n")
	}
}

// TraceAll shows every port, and stops at none.
func (t *Tracer) TraceAll() {
	t.unleashed = ^port(0)
	t.setMode(Trace)
}
