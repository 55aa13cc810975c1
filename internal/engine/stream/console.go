package stream

import (
	"context"
	"io"
	"os"
	"time"

	xterm "golang.org/x/term"
)

// console reads standard input so that a wait can be interrupted. A read that
// is given up stays under way, and the next one takes over its result.
type console struct {
	table   *Table
	in      io.Reader
	pending chan delivery // not nil while a read is under way
	rest    delivery      // what has arrived and not been taken
	silent  bool          // show no prompt
}

// withdrawer is an input that can make a read that is under way return nothing, as the command's keyboard can.
type withdrawer interface{ Withdraw() }

type delivery struct {
	data []byte
	err  error
}

func (c *console) Read(p []byte) (int, error) {
	if len(c.rest.data) == 0 && c.rest.err == nil {
		c.prompt()
		c.rest = c.await()
	}
	n := copy(p, c.rest.data)
	c.rest.data = c.rest.data[n:]
	if n > 0 {
		return n, nil
	}
	err := c.rest.err
	c.rest.err = nil
	return 0, err
}

func (c *console) prompt() {
	t := c.table
	out := t.standard[1]
	if t.standard[0].terminal && !c.silent && out.Column() == 0 {
		text := t.Prompt
		if t.NextPrompt != "" {
			text, t.NextPrompt = t.NextPrompt, ""
		}
		_, _ = out.WriteString(text) // a failure panics
	}
	_ = out.Flush()
}

func (c *console) await() delivery {
	ctx := c.table.Context
	if ctx == nil {
		ctx = context.Background()
	}
	if c.pending == nil {
		if ctx.Err() != nil {
			panic(context.Cause(ctx))
		}
		c.pending = make(chan delivery, 1)
		size := 8 * bufferSize
		if c.silent { // what is typed after a key belongs to whoever reads the terminal next
			size = 1
		}
		go func(result chan<- delivery) {
			data := make([]byte, size)
			n, err := c.in.Read(data)
			result <- delivery{data[:n], err}
		}(c.pending)
	}
	select {
	case d := <-c.pending:
		c.pending = nil
		out := c.table.standard[1]
		echoes := out.terminal && c.table.standard[0].terminal && !c.silent
		if echoes && len(d.data) > 0 {
			out.SetColumn(0) // the terminal has echoed a line
		}
		return d
	case <-ctx.Done():
		if keyboard, ok := c.in.(withdrawer); ok {
			keyboard.Withdraw()
		}
		panic(context.Cause(ctx))
	}
}

// DropLineEnd forgets the Enter that read/1 leaves behind on a terminal,
// so that it is not taken for the next key or line.
func (t *Table) DropLineEnd() {
	if in := t.standard[0]; in.terminal && in.Buffered() == 1 {
		if b, _ := in.PeekByte(); b == '\n' {
			_, _ = in.ReadByte() // it is buffered
		}
	}
}

// DiscardInput forgets what has arrived on standard input and has not been read, and also that the input has ended.
func (t *Table) DiscardInput() {
	in := t.standard[0]
	in.buffer, in.ended, in.past = nil, false, false
	t.console.rest = delivery{}
}

// ReadKey returns one character of user_input. On a terminal it does not wait for Enter, and shows nothing.
func (t *Table) ReadKey() (rune, error) {
	const controlC, controlD = 3, 4
	file, ok := t.console.in.(descriptor)
	if !ok || t.UserIn != t.standard[0] || !t.UserIn.terminal {
		r, _, err := t.UserIn.ReadRune()
		return r, err
	}
	switch r, err := t.readRaw(int(file.Fd())); r {
	case controlD:
		return 0, io.EOF
	case controlC: // a raw terminal sends no signal of its own
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(os.Interrupt) == nil {
			select {
			case <-t.Context.Done():
				panic(context.Cause(t.Context))
			case <-time.After(time.Second):
			}
		}
		return r, nil // where nothing heeds the signal, the program sees the key
	default:
		return r, err
	}
}

func (t *Table) readRaw(fd int) (rune, error) {
	_ = t.standard[1].Flush() // a failure panics
	t.DropLineEnd()
	if state, err := xterm.MakeRaw(fd); err == nil {
		defer xterm.Restore(fd, state)
	}
	t.console.silent, t.UserIn.verbatim = true, true
	defer func() { t.console.silent, t.UserIn.verbatim = false, false }()
	r, _, err := t.UserIn.ReadRune()
	return r, err
}
