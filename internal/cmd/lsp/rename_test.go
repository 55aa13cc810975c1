package lsp

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

// TestRename runs the cases in testdata/rename.txtar, whose first lines say how to read them.
func TestRename(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/rename.txtar")
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]files{}
	for _, f := range archive.Files {
		title, name, _ := strings.Cut(f.Name, "/")
		if cases[title] == nil {
			cases[title] = files{}
		}
		cases[title][name] = string(f.Data)
	}
	for title, marked := range cases {
		t.Run(title, func(t *testing.T) { testRename(t, marked) })
	}
}

func testRename(t *testing.T, marked files) {
	newName, refusal, _ := strings.Cut(strings.TrimSpace(marked["to"]), "\n")
	delete(marked, "to")
	unmark := strings.NewReplacer("‸", "", "«", "", "»", "").Replace
	plain := files{}
	for name, text := range marked {
		plain[name] = unmark(text)
	}
	e := start(t, plain)
	var params object
	for name, text := range marked {
		if before, _, hasCursor := strings.Cut(text, "‸"); hasCursor {
			params = e.atOffset(name, len(unmark(before)))
		}
	}
	params["newName"] = newName
	edit, err := try[protocol.WorkspaceEdit](e, "textDocument/rename", params)
	switch {
	case refusal == "" && err != nil:
		t.Fatal(err)
	case refusal != "" && (err == nil || !strings.Contains(err.Error(), refusal)):
		t.Fatalf("got %v, want the refusal %q", err, refusal)
	}
	e.apply(edit)
	for name, text := range marked {
		parts := strings.Split(text, "«")
		for i := 1; i < len(parts); i++ {
			_, rest, _ := strings.Cut(parts[i], "»")
			parts[i] = newName + rest
		}
		if want := unmark(strings.Join(parts, "")); e.texts[name] != want {
			t.Errorf("%s becomes\n%s\nwant\n%s", name, e.texts[name], want)
		}
	}
}
