package host_test

import (
	"os"
	"path/filepath"
	"testing"

	"chessprolog/internal/host"
)

func TestCheckReadsUnsavedText(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("main.pl", []byte("saved.\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	unsaved := map[string]string{
		"main.pl":  ":- use_module(rules).\ngo --> [a], legal, ilegal.\n",
		"rules.pl": ":- module(rules, [legal//0]).\nlegal --> [].\n",
	}
	overlay := func(path string) (string, bool) {
		source, ok := unsaved[filepath.Base(path)]
		return source, ok
	}
	found, err := host.New(host.Options{}).CheckUnsaved(t.Context(), overlay, "main.pl")
	if err != nil {
		t.Fatal(err)
	}
	if len(found) != 1 || found[0].Cause != "undefined" || found[0].Start != (host.Pos{Line: 2, Column: 20}) {
		t.Errorf("got %v, want only that ilegal//0 at 2:20 is undefined", found)
	}
}
