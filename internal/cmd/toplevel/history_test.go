package toplevel

import (
	"strings"
	"testing"
)

func TestOneLine(t *testing.T) {
	for query, want := range map[string]string{
		"X = 1, % one\nY = 2.\n":           "X = 1, Y = 2.",
		"% first\na,%\nb.":                 "a, b.",
		"X = '50%', % it's\nY = \"%\".":    `X = '50%', Y = "%".`,
		"X = 0'%, % c\nY = 0''', Z = 1.":   "X = 0'%, Y = 0''', Z = 1.",
		"X = 0'\\', % c\nY = 16'f, %\na.":  `X = 0'\', Y = 16'f, a.`,
		"X = 'a\\'%', Y = '\\x41\\', %\na": `X = 'a\'%', Y = '\x41\', a`,
		"a, /* 5% '\n*/ b.":                "a, /* 5% ' */ b.",
		"X is\t1, Y = 'a\tb\nc\\\nd'.":     `X is 1, Y = 'a\tb\ncd'.`,
		"X = '♔', Y = é, Z = 0'é.":         "X = '♔', Y = é, Z = 0'é.",
		"X = 'open\\":                      `X = 'open\`,
	} {
		if got := oneLine(query); got != want {
			t.Errorf("%q becomes %q, want %q", query, got, want)
		}
	}
}

func TestMarkPastedTabs(t *testing.T) {
	for keys, want := range map[string]string{ // an arrow is a pasted tab
		"\t":            "\t",
		"app\t\t":       "app\t\t",
		"X is\t1+2.\n":  "X is→1+2.\n",
		"\t\tfoo,\t\n":  "→→foo,→\n",
		"7 mod\t(2)":    "7 mod→(2)",
		"numl\t(1,3,L)": "numl\t(1,3,L)",
	} {
		if got := strings.ReplaceAll(markPastedTabs(keys), pastedTab, "→"); got != want {
			t.Errorf("%q becomes %q, want %q", keys, got, want)
		}
	}
}

func TestDamagedLineLosesNoOthers(t *testing.T) {
	saved := "first.\nX = 'R\xe9ti'.\n" + strings.Repeat("a", 5000) + "\nlast.\n"
	if got, want := readable(saved), "first.\nlast.\n"; got != want {
		t.Errorf("got %.80q, want %q", got, want)
	}
}
