package builtins

import (
	"fmt"
	"io"
	"time"

	"chessprolog/prolog"
)

const (
	firstProgress = time.Second // quicker work shows nothing
	nextProgress  = time.Second / 4
)

// progress is a note on a terminal of how far some long work has come. It
// stands at the right margin and leaves the cursor alone, because the program
// may print between one answer and the next.
type progress struct {
	terminal io.Writer // nil if nobody is watching
	due      time.Time
	width    int // of the note that is showing
}

func newProgress(c *prolog.Call) *progress {
	return &progress{terminal: c.Terminal(), due: time.Now().Add(firstProgress)}
}

// isDue reports whether it is time to call show.
func (p *progress) isDue() bool { return p.terminal != nil && time.Now().After(p.due) }

func (p *progress) show(note string) {
	p.width = max(p.width, len(note))
	p.write(note)
	p.due = time.Now().Add(nextProgress)
}

func (p *progress) clear() {
	if p.width > 0 {
		p.write("")
		p.width = 0
	}
}

func (p *progress) write(note string) {
	const save, toMargin, restore = "\x1b7", "\x1b[999C", "\x1b8"
	fmt.Fprintf(p.terminal, "%s%s\x1b[%dD%*s%s", save, toMargin, p.width, p.width, note, restore)
}
