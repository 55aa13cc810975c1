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

// recordRead records a character that has been read. A single key is not shown, so it is left out.
func (s *Stream) recordRead(r rune) {
	if s.protocol != nil && !s.verbatim && !text.IsStray(r) {
		s.record(string(r))
	}
}
