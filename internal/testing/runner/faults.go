package runner

import (
	"chessprolog/internal/message"
	"chessprolog/internal/testing/shield"
	"chessprolog/internal/text"
)

// FaultKind says what a Fault means for the marks.
type FaultKind string

// The kinds of fault.
const (
	LoadError FaultKind = "error"     // part of the file is lost
	Abandoned FaultKind = "abandoned" // a directive loops, halts or waits for input
	BannedUse FaultKind = "banned"    // a directive uses what is banned
	Warning   FaultKind = "warning"
)

// Fault is something that went wrong while a file was loaded.
type Fault struct {
	Kind     FaultKind
	Place    message.Place
	Text     string
	Rendered string // with the line of source and a hint
}

func (f Fault) String() string {
	if place := f.Place.String(); place != "" {
		return place + ": " + f.Text
	}
	return f.Text
}

// listen turns the loader's messages into faults. On the user's own computer they are printed too.
func (s *Session) listen() {
	report := message.Of(s.Machine)
	if s.trial.disk != nil && s.window == nil {
		report.OnError = func(msg message.Message) { s.addFault(LoadError, msg) }
		return
	}
	report.Listener = func(msg message.Message) {
		if msg.Warning {
			s.addFault(Warning, msg)
		} else {
			s.addFault(LoadError, msg)
		}
	}
}

// complain reports a fault that the runner itself has found. On the user's own computer it is an error.
func (s *Session) complain(kind FaultKind, msg message.Message) {
	if s.trial.disk != nil {
		msg.Warning = false
		message.Of(s.Machine).Print(msg)
	} else {
		s.addFault(kind, msg)
	}
}

func (s *Session) addFault(kind FaultKind, msg message.Message) {
	const mostOfAKind, longestText, longestRendered = 5, 300, 1500
	if s.ready && s.trial.disk == nil && s.latest.Key != "" { // it could tell of a hidden test
		return
	}
	faults := &s.Faults
	if s.shield.Author != shield.Student {
		faults = &s.TeacherFaults
	}
	if len(OfKind(*faults, kind)) == mostOfAKind {
		return
	}
	said := text.Clip(msg.Text, longestText)
	if msg.Culprit != "" {
		said = msg.Culprit + ": " + said
	}
	rendered := text.Clip(message.Of(s.Machine).Render(msg, false), longestRendered)
	*faults = append(*faults, Fault{kind, msg.Place, said, rendered})
}

// OfKind returns the faults of one kind.
func OfKind(faults []Fault, kind FaultKind) (found []Fault) {
	for _, f := range faults {
		if f.Kind == kind {
			found = append(found, f)
		}
	}
	return found
}
