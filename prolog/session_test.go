package prolog

import (
	"strings"
	"testing"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/host"
)

// session is an interpreter whose output is kept, and whose errors fail the test.
type session struct {
	*Interpreter
	m         *machine.Machine
	t         *testing.T
	out, errs strings.Builder
}

func newSession(t *testing.T, options Options, program string) *session {
	s := &session{t: t}
	options.Stdout, options.Stderr = &s.out, &s.errs
	s.Interpreter = New(options)
	s.m = host.Of(s).Machine()
	s.load(program)
	return s
}

func (s *session) load(program string) {
	s.t.Helper()
	if err := s.ConsultText(s.t.Context(), "test.pl", program); err != nil {
		s.t.Fatal(err, &s.errs)
	}
	s.errs.Reset()
}

func (s *session) run(goal string) {
	s.t.Helper()
	if ok, err := s.Once(s.t.Context(), goal); !ok || err != nil {
		s.t.Fatalf("%s: %v, %v", goal, ok, err)
	}
}
