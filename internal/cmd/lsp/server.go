package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"chessprolog/internal/cmd/session"
	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/prolog"
)

// server answers one editor. It deals with one message at a time, and checks programs in between.
type server struct {
	mu sync.Mutex
	*workspace
	manual manual

	hasSnippets, hasMarkdown bool // what the editor can show
	initialized, shutDown    bool

	stale     chan struct{}     // holds a value while the findings need to be sent again
	published map[string]string // what was last sent of each file that has findings, by URI
}

// Serve answers an editor until it leaves, and reports whether it asked for a shutdown first.
// The error is for a malformed library.
func Serve(stream io.ReadWriteCloser, libraries []prolog.Library) (orderly bool, err error) {
	interpreter, err := launch.New(host.Options{MaxMemory: 1 << 30}, libraries)
	if err != nil {
		return false, err
	}
	s := &server{
		workspace: newWorkspace(interpreter),
		manual:    newManual(interpreter),
		stale:     make(chan struct{}, 1),
	}
	messages := jsonrpc2.NewBufferedStream(stream, jsonrpc2.VSCodeObjectCodec{})
	handler := jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed()
	editor := jsonrpc2.NewConn(context.Background(), messages, handler)
	for {
		select {
		case <-s.stale:
			s.publish(editor)
		case <-editor.DisconnectNotify():
			s.mu.Lock()
			defer s.mu.Unlock()
			return s.shutDown, nil
		}
	}
}

// Error codes of the protocol.
const (
	codeNotInitialized = -32002
	codeRequestFailed  = -32803
)

// refusal is the error of a request that cannot be met. The editor shows its text.
func refusal(format string, args ...any) error {
	return &jsonrpc2.Error{Code: codeRequestFailed, Message: fmt.Sprintf(format, args...)}
}

func (s *server) handle(_ context.Context, editor *jsonrpc2.Conn, r *jsonrpc2.Request) (result any, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer survive(&err)
	switch {
	case r.Method == "exit":
		return nil, editor.Close()
	case r.Method == "initialize":
		return answer(r, s.initialize)
	case !s.initialized:
		return nil, &jsonrpc2.Error{Code: codeNotInitialized, Message: "initialize must come first"}
	case s.shutDown:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server has been shut down"}
	case r.Notif:
		return nil, s.hear(r)
	}
	return s.reply(r)
}

// survive turns a fault of the server's own into an error, so that one text cannot end the editor's session.
func survive(err *error) {
	if fault := recover(); fault != nil {
		fmt.Fprintf(os.Stderr, "internal error: %v\n%s", fault, debug.Stack())
		*err = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fmt.Sprint("internal error: ", fault)}
	}
}

func (s *server) reply(r *jsonrpc2.Request) (any, error) {
	switch r.Method {
	case "textDocument/hover":
		return answer(r, s.hover)
	case "textDocument/completion":
		return answer(r, s.complete)
	case "textDocument/definition":
		return answer(r, s.definition)
	case "textDocument/references":
		return answer(r, s.references)
	case "textDocument/documentSymbol":
		return answer(r, s.outline)
	case "textDocument/prepareRename":
		return answer(r, s.prepareRename)
	case "textDocument/rename":
		return answer(r, s.rename)
	case "textDocument/codeAction":
		return answer(r, s.quickFixes)
	case "chessprolog/tests":
		return s.tests(), nil
	case "shutdown":
		s.shutDown = true
		return nil, nil
	}
	return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "there is no request " + r.Method}
}

// answer gives a method its parameters.
func answer[Params, Result any](r *jsonrpc2.Request, method func(Params) (Result, error)) (any, error) {
	params, err := decode[Params](r)
	if err != nil {
		return nil, err
	}
	return method(params)
}

func decode[Params any](r *jsonrpc2.Request) (params Params, err error) {
	if r.Params == nil {
		return params, nil
	}
	if err := json.Unmarshal(*r.Params, &params); err != nil {
		return params, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
	}
	return params, nil
}

// change has the fields that the server reads in any notification.
type change struct {
	TextDocument   protocol.TextDocumentItem
	ContentChanges []protocol.TextDocumentContentChangeEventWhole
	Event          protocol.WorkspaceFoldersChangeEvent
}

// hear deals with a notification. The protocol lets it ignore those that it does not know.
func (s *server) hear(r *jsonrpc2.Request) error {
	c, err := decode[change](r)
	if err != nil {
		return err
	}
	document := c.TextDocument
	switch r.Method {
	case "textDocument/didOpen":
		s.edit(document)
		s.forgetListing()
	case "textDocument/didChange":
		for _, whole := range c.ContentChanges {
			document.Text = whole.Text
			s.edit(document)
		}
	case "textDocument/didClose":
		s.close(document.URI)
		s.forgetListing()
	case "workspace/didChangeWorkspaceFolders":
		s.changeFolders(c.Event)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		s.forgetListing()
	default:
		return nil
	}
	select {
	case s.stale <- struct{}{}:
	default: // a check is due already
	}
	return nil
}

// greeting has the fields of initialize that the server reads. Editors differ too much in the others.
type greeting struct {
	RootURI          string
	WorkspaceFolders []protocol.WorkspaceFolder
	Capabilities     struct {
		TextDocument struct {
			Completion struct{ CompletionItem struct{ SnippetSupport bool } }
			Hover      struct{ ContentFormat []protocol.MarkupKind }
		}
	}
}

func (s *server) initialize(g greeting) (protocol.InitializeResult, error) {
	abilities := g.Capabilities.TextDocument
	s.hasSnippets = abilities.Completion.CompletionItem.SnippetSupport
	s.hasMarkdown = slices.Contains(abilities.Hover.ContentFormat, protocol.MarkupKindMarkdown)
	s.initialized = true
	if len(g.WorkspaceFolders) == 0 && g.RootURI != "" {
		g.WorkspaceFolders = []protocol.WorkspaceFolder{{URI: g.RootURI}}
	}
	s.changeFolders(protocol.WorkspaceFoldersChangeEvent{Added: g.WorkspaceFolders})

	name, version, _ := strings.Cut(session.Version(), " ")
	return protocol.InitializeResult{
		ServerInfo: &protocol.InitializeResultServerInfo{Name: name, Version: &version},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: true,
			},
			HoverProvider:          true,
			CompletionProvider:     &protocol.CompletionOptions{},
			DefinitionProvider:     true,
			ReferencesProvider:     true,
			DocumentSymbolProvider: true,
			RenameProvider:         protocol.RenameOptions{PrepareProvider: new(true)},
			CodeActionProvider:     true,
			Workspace: &protocol.ServerCapabilitiesWorkspace{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
					Supported: new(true), ChangeNotifications: &protocol.BoolOrString{Value: true},
				},
			},
		},
	}, nil
}
