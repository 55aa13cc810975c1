package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"chessprolog/builtins"
	"chessprolog/prolog"
)

// editor is a client of the server, in a folder of its own. It works out positions without the server's code.
type editor struct {
	testing.TB
	server  *jsonrpc2.Conn
	folder  string
	texts   map[string]string // by name in the folder
	version int
	reports chan report
}

type report struct {
	URI         string
	Version     int
	Diagnostics []struct {
		Range         protocol.Range
		Code, Message string
	}
}

type object = map[string]any

// start saves the files in a folder whose name needs escapes in a URI, and opens that as the workspace.
func start(t testing.TB, files map[string]string) *editor {
	e := &editor{
		TB: t, folder: filepath.Join(t.TempDir(), "my work #1 é"),
		texts: map[string]string{}, reports: make(chan report, 100_000),
	}
	for name, text := range files {
		e.save(name, text)
	}
	ours, theirs := net.Pipe()
	go Serve(theirs, []prolog.Library{builtins.Library()})
	hear := func(_ context.Context, _ *jsonrpc2.Conn, r *jsonrpc2.Request) (any, error) {
		var heard report
		err := json.Unmarshal(*r.Params, &heard)
		e.reports <- heard
		return nil, err
	}
	stream := jsonrpc2.NewBufferedStream(ours, jsonrpc2.VSCodeObjectCodec{})
	e.server = jsonrpc2.NewConn(context.Background(), stream, jsonrpc2.HandlerWithError(hear))
	t.Cleanup(func() { e.server.Notify(context.Background(), "exit", nil) })
	abilities := json.RawMessage(`{"textDocument": {
		"hover": {"contentFormat": ["markdown"]}, "completion": {"completionItem": {"snippetSupport": true}}}}`)
	ask[any](e, "initialize", object{"rootUri": e.uri(""), "capabilities": abilities})
	return e
}

func (e *editor) uri(name string) string { return addressOf(filepath.Join(e.folder, name)) }

func (e *editor) name(uri string) string { return strings.TrimPrefix(uri, e.uri("")+"/") }

func (e *editor) save(name, text string) {
	path := filepath.Join(e.folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		e.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		e.Fatal(err)
	}
	e.texts[name] = text
}

func (e *editor) tell(method string, params object) {
	if err := e.server.Notify(context.Background(), method, params); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) open(name string) {
	e.version++
	document := object{"uri": e.uri(name), "version": e.version, "text": e.texts[name]}
	e.tell("textDocument/didOpen", object{"textDocument": document})
}

// change gives an open file another text, and does not save it.
func (e *editor) change(name, text string) {
	e.version++
	e.texts[name] = text
	e.tell("textDocument/didChange", object{
		"textDocument": object{"uri": e.uri(name), "version": e.version}, "contentChanges": []object{{"text": text}},
	})
}

func try[Result any](e *editor, method string, params object) (result Result, err error) {
	err = e.server.Call(context.Background(), method, params, &result)
	return result, err
}

func ask[Result any](e *editor, method string, params object) Result {
	e.Helper()
	result, err := try[Result](e, method, params)
	if err != nil {
		e.Fatal(method, ": ", err)
	}
	return result
}

// at points to the ‸ of a fragment, where the rest of the fragment first stands in a file.
func (e *editor) at(name, fragment string) object {
	e.Helper()
	before, after, _ := strings.Cut(fragment, "‸")
	offset := strings.Index(e.texts[name], before+after)
	if offset < 0 {
		e.Fatalf("%s has no %q", name, fragment)
	}
	return e.atOffset(name, offset+len(before))
}

func (e *editor) atOffset(name string, offset int) object {
	lines := strings.Split(e.texts[name][:offset], "\n")
	position := object{"line": len(lines) - 1, "character": len(utf16.Encode([]rune(lines[len(lines)-1])))}
	return object{
		"textDocument": object{"uri": e.uri(name)}, "position": position,
		"range": object{"start": position, "end": position}, "context": object{"includeDeclaration": true},
	}
}

func (e *editor) offset(name string, at protocol.Position) int {
	lines := strings.SplitAfter(e.texts[name], "\n")
	units := utf16.Encode([]rune(lines[at.Line]))
	return len(strings.Join(lines[:at.Line], "")) + len(string(utf16.Decode(units[:at.Character])))
}

func (e *editor) textIn(name string, r protocol.Range) string {
	return e.texts[name][e.offset(name, r.Start):e.offset(name, r.End)]
}

func (e *editor) apply(edit protocol.WorkspaceEdit) {
	for uri, edits := range edit.Changes {
		name := e.name(uri)
		for _, each := range slices.Backward(edits) {
			text := e.texts[name]
			e.texts[name] = text[:e.offset(name, each.Range.Start)] + each.NewText + text[e.offset(name, each.Range.End):]
		}
	}
}

// places writes each location as file:line:text.
func (e *editor) places(locations []protocol.Location) (all []string) {
	for _, l := range locations {
		name := e.name(l.URI)
		all = append(all, fmt.Sprintf("%s:%d:%s", name, l.Range.Start.Line+1, e.textIn(name, l.Range)))
	}
	return all
}

// awaitFindings waits until a file has exactly those findings, each written as "cause: text that is marked".
func (e *editor) awaitFindings(name string, want ...string) {
	e.Helper()
	got := []string{"no report"}
	for timeout := time.After(30 * time.Second); !slices.Equal(got, want); {
		select {
		case r := <-e.reports:
			if r.URI == e.uri(name) {
				got = nil
				for _, d := range r.Diagnostics {
					got = append(got, d.Code+": "+e.textIn(name, d.Range))
				}
			}
		case <-timeout:
			e.Fatalf("%s has %q, want %q", name, got, want)
		}
	}
}

func (e *editor) equal(got []string, want ...string) {
	e.Helper()
	if !slices.Equal(got, want) {
		e.Errorf("got %q, want %q", got, want)
	}
}
