//go:build linux

package bench

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
)

// longProgram has 5,000 lines: facts, rules with comments, closures and grammar rules, and a few mistakes.
func longProgram() string {
	const section = `%%! step_%[1]d(+List, -Total) is det.
%% Adds up the worth of the pieces.
step_%[1]d([], 0).
step_%[1]d([Piece|Pieces], Total) :-
    worth(Piece, Worth),
    step_%[1]d(Pieces, Rest),
    (   Worth > %[1]d
    ->  Total is Rest + Worth
    ;   findall(P, member(P, Pieces), Others),
        maplist(worth, Others, [Total|_])
    ).
square_%[1]d(a, %[1]d, 'light').
square_%[1]d(b, %[1]d, "dark").
move_%[1]d(From-To) -->
    [From, to, To],
    { square_%[1]d(From, _, _) }.
play_%[1]d(Words, Move) :-
    phrase(move_%[1]d(Move), Words),
    \+ %[2]s(Words, 0).

`
	var text strings.Builder
	for i := range 250 {
		called := fmt.Sprint("step_", i)
		if i%50 == 0 {
			called = fmt.Sprint("setp_", i)
		}
		fmt.Fprintf(&text, section, i, called)
	}
	return text.String() + "worth(pawn, 1).\n"
}

// BenchmarkEditor times a keystroke in that program, from the change until both the findings and the answer
// to a request have come. cpu-ms is the server's time alone, with its start.
func BenchmarkEditor(b *testing.B) {
	type object = map[string]any
	program, text := build(b, "chessprolog"), longProgram()
	path := writeFile(b, "long.pl", text)
	for _, request := range []string{"", "hover", "completion", "documentSymbol", "references", "rename"} {
		b.Run("findings+"+request, func(b *testing.B) {
			ctx, reported := b.Context(), make(chan bool, 1)
			server, editor := startServer(b, program, func() { reported <- true })
			must := func(err error) {
				if err != nil {
					b.Fatal(err)
				}
			}
			must(editor.Call(ctx, "initialize", object{"rootUri": "file://" + filepath.Dir(path)}, nil))
			document := object{"uri": "file://" + path, "version": 0, "text": text}
			must(editor.Notify(ctx, "textDocument/didOpen", object{"textDocument": document}))
			<-reported
			for version := 1; b.Loop(); version++ {
				document := object{"uri": "file://" + path, "version": version}
				changes := []object{{"text": fmt.Sprint(text, "% ", version)}}
				must(editor.Notify(ctx, "textDocument/didChange", object{"textDocument": document, "contentChanges": changes}))
				if request != "" {
					onWorth := object{"line": 4, "character": 5}
					params := object{"textDocument": document, "position": onWorth, "newName": "price"}
					must(editor.Call(ctx, "textDocument/"+request, params, nil))
				}
				<-reported
			}
			must(editor.Call(ctx, "shutdown", nil, nil))
			must(editor.Notify(ctx, "exit", nil))
			<-editor.DisconnectNotify()
			must(server.Wait())
			cpu := server.ProcessState.UserTime() + server.ProcessState.SystemTime()
			b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
		})
	}
}

func startServer(b *testing.B, program string, onFindings func()) (*exec.Cmd, *jsonrpc2.Conn) {
	server := exec.CommandContext(b.Context(), program, "lsp")
	in, _ := server.StdinPipe()
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	pipes := struct {
		io.Reader
		io.WriteCloser
	}{out, in}
	hear := func(context.Context, *jsonrpc2.Conn, *jsonrpc2.Request) (any, error) {
		onFindings()
		return nil, nil
	}
	stream := jsonrpc2.NewBufferedStream(pipes, jsonrpc2.VSCodeObjectCodec{})
	return server, jsonrpc2.NewConn(b.Context(), stream, jsonrpc2.HandlerWithError(hear))
}
