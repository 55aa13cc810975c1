// Package junit writes test results as JUnit XML, in the form that Jenkins's schema junit-10.xsd describes.
// It does without encoding/xml, whose tables would be built at every start of the command.
package junit

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// Suite is a group of tests.
type Suite struct {
	Name  string
	Cases []Case
}

// Case is the result of one test.
type Case struct {
	Class, Name string
	Verdict     string
	Message     string // one line
	Text        string
	Time        time.Duration
}

// element names what tells of a case that does not pass. A wrong answer or none is
// a failure, and whatever kept a test from its end is an error.
func (c Case) element() string {
	switch c.Verdict {
	case "pass":
		return ""
	case "skipped":
		return "skipped"
	case "wrong", "failed":
		return "failure"
	}
	return "error"
}

// tally counts the cases by element.
type tally struct {
	tests     int
	byElement map[string]int
	time      time.Duration
}

func tallyOf(suites ...Suite) tally {
	t := tally{byElement: map[string]int{}}
	for _, suite := range suites {
		for _, c := range suite.Cases {
			t.tests, t.time = t.tests+1, t.time+c.Time
			t.byElement[c.element()]++
		}
	}
	return t
}

func (t tally) String() string {
	return fmt.Sprintf(`tests="%d" failures="%d" errors="%d"`, t.tests, t.byElement["failure"], t.byElement["error"])
}

// Write prints the suites.
func Write(out io.Writer, suites []Suite) error {
	var b strings.Builder
	fmt.Fprintf(&b, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n", tallyOf(suites...))
	for _, suite := range suites {
		t := tallyOf(suite)
		fmt.Fprintf(&b, "  <testsuite name=\"%s\" %s skipped=\"%d\" time=\"%.3f\">\n",
			escape(suite.Name), t, t.byElement["skipped"], t.time.Seconds())
		for _, c := range suite.Cases {
			fmt.Fprintf(&b, `    <testcase classname="%s" name="%s" time="%.3f"`,
				escape(c.Class), escape(c.Name), c.Time.Seconds())
			if element := c.element(); element == "" {
				b.WriteString("/>\n")
			} else {
				fmt.Fprintf(&b, ">\n      <%s type=\"%s\" message=\"%s\">%s</%[1]s>\n    </testcase>\n",
					element, escape(c.Verdict), escape(c.Message), escape(c.Text))
			}
		}
		b.WriteString("  </testsuite>\n")
	}
	_, err := io.WriteString(out, b.String()+"</testsuites>\n")
	return err
}

// escape makes text fit for an attribute or an element. What XML cannot hold at all becomes U+FFFD.
func escape(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '<':
			b.WriteString("&lt;")
		case r == '>':
			b.WriteString("&gt;")
		case r == '&':
			b.WriteString("&amp;")
		case strings.ContainsRune("\"'\t\n\r", r):
			fmt.Fprintf(&b, "&#%d;", r)
		case r < ' ' || r == 0xFFFE || r == 0xFFFF:
			b.WriteRune('\uFFFD')
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
