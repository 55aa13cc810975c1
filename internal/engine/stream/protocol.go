package stream

import "chessprolog/internal/text"

// Protocol returns the stream that gets a copy of all that passes through the standard streams, or nil.
func (t *Table) Protocol() *Stream { return t.standard[0].protocol }

// SetProtocol makes s the Protocol. It may be nil.
func (t *Table) SetProtocol(s *Stream) {
	for _, standard := range t.standard {
		standard.protocol = s
	}
}

// Record adds to the Protocol what the user has seen and no stream has, such as a line from the line editor.
func (t *Table) Record(chars string) { t.standard[0].record(chars) }

func (s *Stream) record(chars string) {
	if s.protocol != nil {
		_, _ = s.protocol.WriteString(chars) // a failure comes again when it is closed
	}
}

// recordTyped records input that has just arrived from a terminal, which has echoed it. A single key is not echoed.
func (s *Stream) recordTyped(data []byte) {
	if s.protocol != nil && s.terminal && !s.verbatim {
		s.record(string(data))
	}
}

// recordRead records a character from any other source when it is read, since a pipe may deliver all at once.
func (s *Stream) recordRead(r rune) {
	if s.protocol != nil && !s.terminal && !text.IsStray(r) {
		s.record(string(r))
	}
}
