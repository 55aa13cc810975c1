package grade

import (
	"fmt"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"
)

// progressBar shows how much of the class is marked, on a terminal only.
type progressBar struct {
	lock        sync.Mutex
	done, total int
	isWatched   bool
}

func newProgressBar(total int) *progressBar {
	bar := &progressBar{total: total, isWatched: term.IsTerminal(int(os.Stderr.Fd()))}
	bar.draw()
	return bar
}

// advance counts one more submission. Any goroutine may call it.
func (b *progressBar) advance() {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.done++
	b.draw()
}

func (b *progressBar) draw() {
	const width = 30
	if !b.isWatched || b.total == 0 {
		return
	}
	filled := width * b.done / b.total
	line := fmt.Sprintf("[%-*s] graded %d of %d", width, strings.Repeat("#", filled), b.done, b.total)
	if b.done == b.total {
		line = strings.Repeat(" ", len(line)) + "\r"
	}
	fmt.Fprint(os.Stderr, "\r"+line)
}
