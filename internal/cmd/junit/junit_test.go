package junit

import (
	"bytes"
	"encoding/xml"
	"testing"
)

func TestTextStaysText(t *testing.T) {
	const given, want = "<a b=\"c\">&amp;']]>\n\té\x00\x1b\xff\uFFFF", "<a b=\"c\">&amp;']]>\n\té\uFFFD\uFFFD\uFFFD\uFFFD"
	var out bytes.Buffer
	if err := Write(&out, []Suite{{given, []Case{{Name: given, Verdict: "wrong", Message: given, Text: given}}}}); err != nil {
		t.Fatal(err)
	}
	var read struct {
		Failure struct {
			Message string `xml:"message,attr"`
			Text    string `xml:",chardata"`
		} `xml:"testsuite>testcase>failure"`
	}
	if err := xml.Unmarshal(out.Bytes(), &read); err != nil || read.Failure.Message != want || read.Failure.Text != want {
		t.Errorf("%v, %q in\n%s", err, read, &out)
	}
}
