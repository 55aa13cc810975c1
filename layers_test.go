package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the bottom up, as docs/engine.md does. A name covers the packages under it.
var layers = [][]string{
	{"internal/text", "internal/fixture", "docs"},
	{"internal/engine"},
	{"internal/message"},
	{"internal/lib"},
	{"internal/explain"},
	{"internal/testing"},
	{"internal/host"},
	{"prolog"},
	{"builtins", "internal/launch"},
	{"internal/lesson"},
	{"internal/cmd", "web"},
	{"cli"},
	{"", "examples", "bench", "editors"},
}

func layerOf(path string) int {
	path = strings.TrimPrefix(strings.TrimPrefix(path, "chessprolog"), "/")
	return slices.IndexFunc(layers, func(names []string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(path+"/", name+"/") })
	})
}

// TestImportsPointOneWay also keeps the rules of chess free of Prolog, and gives every package a comment.
func TestImportsPointOneWay(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{if .GoFiles}}{{not .Doc}}{{else}}false{{end}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		from, lacksComment, imports := words[0], words[1] == "true", words[2:]
		if layerOf(from) < 0 {
			t.Errorf("%s is in no layer", from)
		}
		if lacksComment {
			t.Errorf("%s has no comment", from)
		}
		for _, to := range imports {
			if !strings.HasPrefix(to, "chessprolog/") {
				continue
			}
			if layerOf(to) > layerOf(from) {
				t.Errorf("%s imports %s, which is above it", from, to)
			}
			const rules = "chessprolog/builtins/"
			if strings.HasPrefix(from, rules) && !strings.HasPrefix(to, rules) && layerOf(to) > 0 {
				t.Errorf("%s imports %s, but must know nothing of Prolog", from, to)
			}
		}
	}
}
