package test

import (
	"io"
	"os"

	"golang.org/x/term"

	"chessprolog/internal/cmd/system"
)

// outlasting returns a writer that goes on when the reader of a pipe has had enough, as head does.
// The tests must still run to their end, since the exit status says whether they pass.
func outlasting(file *os.File) io.Writer {
	if term.IsTerminal(int(file.Fd())) {
		return file
	}
	return &pipe{file: file}
}

type pipe struct {
	file    *os.File
	dropped int
}

func (p *pipe) Write(data []byte) (int, error) {
	const mostDropped = 16 << 20 // a test that prints without end must still be stopped
	n, err := p.file.Write(data)
	if system.ClosedPipe(err) && p.dropped < mostDropped {
		p.dropped += len(data)
		return len(data), nil
	}
	return n, err
}
