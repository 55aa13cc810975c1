package service

import (
	"context"
	"encoding/json"
	"io"
	"sync"
	"time"

	"chessprolog/internal/engine/machine"
)

// event is what the page hears. Each Type uses only some of the fields.
type event struct {
	Type      string          `json:"type"`
	Text      string          `json:"text,omitempty"`
	Equations []string        `json:"equations,omitempty"`
	Boards    []picture       `json:"boards,omitempty"`
	More      bool            `json:"more,omitempty"`
	Value     json.RawMessage `json:"value,omitempty"`
	Error     string          `json:"error,omitempty"`
	Diagnosis string          `json:"diagnosis,omitempty"` // why a job met its time limit
	WantsTerm bool            `json:"wantsTerm,omitempty"`
	Halted    *int            `json:"halted,omitempty"`
}

const (
	maxOutput   = 1 << 20               // of one job, in bytes
	maxText     = 20_000                // of one binding or error, in characters
	gatherEvery = 30 * time.Millisecond // an event for each write/1 would flood the page
)

// console is the program's three standard streams, and the way out for all events, which it keeps in order.
type console struct {
	send func(string)

	mu      sync.Mutex
	job     context.Context
	lines   chan string // from the user; "" is the end of the input
	unread  string
	kind    string // of the text that is waiting
	waiting []byte
	written int
}

func (c *console) start(job context.Context) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.job, c.lines, c.unread, c.written = job, make(chan string, 1), "", 0
}

func (c *console) emit(e event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.flush()
	c.post(e)
}

// result emits the value that a job has worked out.
func result[T any](c *console, value T) error {
	data, err := json.Marshal(value)
	if err == nil {
		c.emit(event{Type: "result", Value: data})
	}
	return err
}

func (c *console) post(e event) {
	data, _ := json.Marshal(e) // every field can be encoded
	c.send(string(data))
}

func (c *console) flush() {
	if len(c.waiting) > 0 {
		c.post(event{Type: c.kind, Text: string(c.waiting)})
		c.waiting = c.waiting[:0]
	}
}

type writer struct {
	*console
	kind string
}

func (c *console) writer(kind string) io.Writer { return writer{c, kind} }

// Write gathers text for a while. Past maxOutput it drops the text, and tells the page once, which stops the job.
func (w writer) Write(data []byte) (int, error) {
	c := w.console
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.written > maxOutput {
		return len(data), nil
	}
	if c.kind != w.kind {
		c.flush()
	}
	if len(c.waiting) == 0 {
		time.AfterFunc(gatherEvery, func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.flush()
		})
	}
	room := min(len(data), maxOutput-c.written)
	c.kind = w.kind
	c.waiting = append(c.waiting, data[:room]...)
	c.written += len(data)
	if c.written > maxOutput {
		c.flush()
		c.post(event{Type: "flooded"})
	}
	return len(data), nil
}

// input is a program's standard input.
type input struct {
	*console
	machine *machine.Machine
}

// Read asks the page for a line. If the job ends first it reads nothing, so that the next job asks again.
func (in *input) Read(data []byte) (int, error) {
	c := in.console
	c.mu.Lock()
	job, lines, line := c.job, c.lines, c.unread
	c.mu.Unlock()
	if line == "" {
		c.emit(event{Type: "input", WantsTerm: in.wantsTerm()})
		select {
		case line = <-lines:
		case <-job.Done():
			return 0, nil
		}
	}
	if line == "" {
		return 0, io.EOF
	}
	n := copy(data, line)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unread = line[n:]
	return n, nil
}

// wantsTerm reports whether the builtin that waits will go on waiting until it has read a full stop.
func (in *input) wantsTerm() bool {
	waiting := in.machine.Running()
	return waiting != nil && (waiting.Name.String() == "read" || waiting.Name.String() == "read_term")
}
