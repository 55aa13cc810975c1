package inout

import "chessprolog/internal/engine/stream"

// columns lays out the text of format/2 between column stops. Text goes
// straight out until a ~t, and is then held until the stop says how much to pad.
type columns struct {
	out    outputPort
	column int
	stop   int // the last column stop
	fills  []fill
}

// fill is a ~t, with the text that follows it.
type fill struct {
	char  rune
	after *textSink
}

func (c *columns) emit(text string) {
	for _, r := range text {
		if r == '\t' {
			c.column = (c.column + 1) | 7 // SWI-Prolog's format/2 counts a tab one short
		} else {
			c.column = stream.NextColumn(c.column, r)
		}
	}
	c.send(text)
}

func (c *columns) send(text string) {
	if len(c.fills) == 0 {
		c.out.text(text)
	} else {
		_, _ = c.fills[len(c.fills)-1].after.Write([]byte(text)) // a sink fails only by panicking
	}
}

// Write is emit for the text of a term, in which a tab counts as it does on a stream.
func (c *columns) Write(p []byte) (int, error) {
	text := string(p)
	for _, r := range text {
		c.column = stream.NextColumn(c.column, r)
	}
	c.send(text)
	return len(p), nil
}

func (c *columns) addFill(char rune) { c.fills = append(c.fills, fill{char, &textSink{m: c.out.m}}) }

// stopAt pads to that column. Text that has run past it counts as ending there.
func (c *columns) stopAt(column int) {
	if len(c.fills) == 0 {
		c.addFill(' ')
	}
	c.release(max(column-c.column, 0))
	c.column, c.stop = column, column
}

// release sends the held text, with padding shared among the fills.
func (c *columns) release(padding int) {
	for i, fill := range c.fills {
		share := padding / len(c.fills)
		if takesLeftOver(i-len(c.fills)/2, padding%len(c.fills)) {
			share++
		}
		repeatRune(c.out.text, fill.char, share)
		c.out.text(fill.after.text.String())
	}
	c.fills = c.fills[:0]
}

// takesLeftOver reports whether the fill at that offset from the middle one takes one of n
// columns that do not divide evenly. SWI-Prolog deals them out at 0, +1, -2, +3 and so on.
func takesLeftOver(offset, n int) bool {
	if offset > 0 {
		return offset%2 == 1 && offset < n
	}
	return offset%2 == 0 && -offset < n
}
