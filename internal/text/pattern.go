package text

import (
	"regexp"
	"sync"
)

// Pattern is a regular expression that is compiled when it is first used, and not when the program starts.
type Pattern struct {
	Source   string
	once     sync.Once
	compiled *regexp.Regexp
}

// Regexp returns the compiled expression.
func (p *Pattern) Regexp() *regexp.Regexp {
	p.once.Do(func() { p.compiled = regexp.MustCompile(p.Source) })
	return p.compiled
}

// Match returns the first match in s and then its groups, or nil.
func (p *Pattern) Match(s string) []string { return p.Regexp().FindStringSubmatch(s) }
