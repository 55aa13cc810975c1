package host

import (
	"io"

	"chessprolog/internal/engine/stream"
)

// Stdout returns the writer behind user_output. Write through it to keep your own lines in order with Prolog's.
func (p *Interpreter) Stdout() io.Writer { return userOutput{p.m.Streams} }

// EndLine starts a new line on user_output, unless it is at the start of one.
func (p *Interpreter) EndLine() error {
	if p.m.Streams.UserOut.Column() == 0 {
		return nil
	}
	_, err := io.WriteString(p.Stdout(), "\n")
	return err
}

// NoteTyped adds to the file of protocol/1, if one is open, what the user has typed at a line editor.
func (p *Interpreter) NoteTyped(typed string) { p.m.Streams.Record(typed) }

// Printed counts the characters that have gone to standard output and standard error.
func (p *Interpreter) Printed() int { return p.m.Streams.Printed() }

// userOutput follows the alias, which a program may give to another stream.
type userOutput struct{ streams *stream.Table }

func (u userOutput) Write(data []byte) (int, error) { return console{u.streams.UserOut}.Write(data) }

// console writes to a standard stream at once, and turns its panics into errors.
type console struct{ s *stream.Stream }

func (c console) Write(data []byte) (n int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			failure, ok := cause.(*stream.WriteError)
			if !ok {
				panic(cause)
			}
			err = failure
		}
	}()
	n, err = c.s.Write(data)
	if err != nil {
		return n, err
	}
	return n, c.s.Flush()
}
