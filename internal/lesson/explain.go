package lesson

import (
	"context"
	"fmt"
	"strings"
)

func (c *checker) explain(ctx context.Context, v Verdict) string {
	return fmt.Sprintf("This test does not pass: %s\n\n%s\n", v.Test, v.Detail)
}

// shorten keeps the first lines of a long text.
func shorten(text string) string {
	const most = 24
	if lines := strings.SplitAfter(text, "\n"); len(lines) > most+1 {
		return strings.Join(lines[:most], "") + "...\n"
	}
	return text
}
