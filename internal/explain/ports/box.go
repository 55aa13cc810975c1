// Package ports watches a run, and reports it in the terms of the box model: each call is a [Box], which control
// enters and leaves through a [Port]. The tracer, why/1 and search_tree/1 are all a [Listener] to one [Watcher].
//
// Start with box.go and watcher.go. meter.go bounds a run and keeps it from having effects, snapshot.go keeps a goal
// as it was called, and writing.go shows goals with the names that their variables have in the source.
package ports

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// Box is one call that the user may see.
type Box struct {
	Proc   *machine.Proc
	Goal   term.Term
	Parent *Box // nil for a goal of the query
	Depth  int  // 1 for a goal of the query
	Woken  bool // it was delayed, and a binding has woken it

	// Site is where the goal is written, if that is known. SiteSlots has the values of that clause's variables.
	Site      *machine.Goal
	SiteSlots []term.Term
	// Clause is the one that is running, or ran last. Slots has the values of its variables.
	Clause *machine.Clause
	Slots  []term.Term

	// Called and Record are the listener's to set: the goal as it was called, and whatever else it keeps.
	Called *Snapshot
	Record any

	height    int  // of the choice point that reports its failure
	retrying  bool // the listener has asked to start it again
	reentered bool // it had exited, and backtracking has come back into it
}

// Port is a way into or out of a box. Ports are bits, so that a Port can also be a set of them.
type Port uint8

// The ports.
const (
	Call Port = 1 << iota
	Exit
	Redo
	Fail
	Exception

	All = Call | Exit | Redo | Fail | Exception
)

func (p Port) String() string {
	switch p {
	case Call:
		return "Call"
	case Exit:
		return "Exit"
	case Redo:
		return "Redo"
	case Fail:
		return "Fail"
	}
	return "Exception"
}

// Action is a listener's answer to a port.
type Action int

// The actions.
const (
	GoOn     Action = iota
	RetryBox        // start the call again
	FailBox         // make the call fail
)

// Listener hears what a Watcher sees.
type Listener interface {
	Port(p Port, b *Box) Action
	// Matched says that the head of b.Clause has matched.
	Matched(b *Box)
	// Control says what a cut, a disjunction, a condition or a negation has just done.
	Control(g *machine.Goal, event machine.Event)
	// Closed says that b can give no more answers, because it has given its last or has been cut.
	Closed(b *Box)
}

// HasChoices reports, at the Exit port, whether the call has left a choice point.
func (b *Box) HasChoices(m *machine.Machine) bool { return m.Height() > b.height+1 }

// Name is that of the goal's predicate.
func (b *Box) Name() string {
	name, _, _ := term.Callable(b.Goal)
	return name.String()
}

// Args returns the arguments of the goal, with the values that they have now.
func (b *Box) Args() []term.Term {
	_, args, _ := term.Callable(b.Goal)
	return args
}
