package check_test

import (
	"os"
	"path/filepath"
	"testing"

	"chessprolog/builtins"
	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/prolog"
)

// TestSoundPrograms checks that the examples and the course's solutions get no diagnostic.
func TestSoundPrograms(t *testing.T) {
	t.Chdir("../../..")
	boards := prolog.Library{Title: "Boards"}
	for _, name := range []string{"show.pl", "facts.pl"} {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		boards.Sources = append(boards.Sources, prolog.Source{Name: name, Text: string(text), Model: true})
	}
	p, err := launch.New(host.Options{}, []prolog.Library{boards, builtins.Library()})
	if err != nil {
		t.Fatal(err)
	}
	for _, pattern := range []string{
		"*.pl", "builtins/*.pl", "examples/chess/*.pl", "examples/constraints/*.pl", "docs/course/*/*.solution.pl",
		"bench/testdata/*.pl",
	} {
		files, _ := filepath.Glob(pattern)
		if len(files) == 0 {
			t.Errorf("nothing matches %s", pattern)
		}
		for _, file := range files {
			found, err := p.Check(t.Context(), file)
			if err != nil {
				t.Fatal(err)
			}
			for _, d := range found {
				t.Error(d)
			}
		}
	}
}
