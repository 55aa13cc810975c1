// Package junit writes test results as JUnit XML, in the form that Jenkins's schema junit-10.xsd describes.
package junit

import (
	"encoding/xml"
	"io"
	"strconv"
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

type counts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type suitesElement struct {
	XMLName xml.Name `xml:"testsuites"`
	counts
	Suites []suiteElement `xml:"testsuite"`
}

type suiteElement struct {
	Name string `xml:"name,attr"`
	counts
	Skipped int           `xml:"skipped,attr"`
	Time    string        `xml:"time,attr"`
	Cases   []caseElement `xml:"testcase"`
}

type caseElement struct {
	Class   string         `xml:"classname,attr"`
	Name    string         `xml:"name,attr"`
	Time    string         `xml:"time,attr"`
	Failure *reasonElement `xml:"failure"`
	Error   *reasonElement `xml:"error"`
	Skipped *reasonElement `xml:"skipped"`
}

type reasonElement struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// Write prints the suites. A wrong answer or none is a failure, and whatever kept a test from its end is an error.
func Write(out io.Writer, suites []Suite) error {
	var root suitesElement
	for _, suite := range suites {
		e := suite.element()
		root.Suites = append(root.Suites, e)
		root.counts = counts{root.Tests + e.Tests, root.Failures + e.Failures, root.Errors + e.Errors}
	}
	text, err := xml.MarshalIndent(root, "", "  ")
	if err == nil {
		_, err = io.WriteString(out, xml.Header+string(text)+"\n")
	}
	return err
}

func (s Suite) element() suiteElement {
	e := suiteElement{Name: s.Name, counts: counts{Tests: len(s.Cases)}}
	var total time.Duration
	for _, c := range s.Cases {
		one, reason := caseElement{Class: c.Class, Name: c.Name, Time: seconds(c.Time)}, &reasonElement{c.Verdict, c.Message, c.Text}
		switch c.Verdict {
		case "pass":
		case "skipped":
			one.Skipped, e.Skipped = reason, e.Skipped+1
		case "wrong", "failed":
			one.Failure, e.Failures = reason, e.Failures+1
		default:
			one.Error, e.Errors = reason, e.Errors+1
		}
		e.Cases, total = append(e.Cases, one), total+c.Time
	}
	e.Time = seconds(total)
	return e
}

func seconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', 3, 64) }
