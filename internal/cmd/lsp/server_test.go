package lsp

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"
	"go.lsp.dev/uri"
)

type files = map[string]string

func TestFindingsFollowUnsavedTextAcrossFiles(t *testing.T) {
	e := start(t, files{
		"main.pl":      ":- op(700, xfx, beats).\n:- ensure_loaded(lib/rules).\nworth(q, 9).\ngo :- legal(q).\n",
		"lib/rules.pl": "legal(P) :- worth(P, _).\nq beats p.\n",
		"other.pl":     "legal(Nothing).\n",
	})
	e.open("lib/rules.pl")
	e.awaitFindings("lib/rules.pl") // it has the operator and the predicate of the file that loads it
	e.change("lib/rules.pl", "allowed(P) :- worth(P, _).\n")
	e.awaitFindings("main.pl", "undefined: legal(q)")
	e.tell("textDocument/didClose", object{"textDocument": object{"uri": e.uri("lib/rules.pl")}})
	e.awaitFindings("main.pl")
}

func TestFindingsFollowTheDisk(t *testing.T) {
	e := start(t, files{"main.pl": ":- [rules].\ngo :- legal.\n"})
	e.open("main.pl")
	e.awaitFindings("main.pl", "missing_file: [rules]")
	e.save("rules.pl", "legal.\n")
	e.tell("workspace/didChangeWatchedFiles", object{})
	e.awaitFindings("main.pl")
}

func TestPositionsCountUTF16(t *testing.T) {
	for _, text := range []string{
		"go :- write('😀♞é'), mising(1).\n",
		"\ufeffgo :- write('😀'), mising(1).\n",
		"% 😀\r\n\r\ngo :-\r\n\twrite(\"😀😀\"), mising(1).\r\n",
	} {
		e := start(t, files{"a.pl": text + "missing(_).\n"})
		e.open("a.pl")
		e.awaitFindings("a.pl", "undefined: mising(1)")
		hover := ask[protocol.Hover](e, "textDocument/hover", e.at("a.pl", "wri‸te"))
		e.equal([]string{e.textIn("a.pl", *hover.Range)}, "write")
		found := ask[[]protocol.Location](e, "textDocument/references", e.at("a.pl", "‸mising"))
		e.equal([]string{e.textIn("a.pl", found[0].Range)}, "mising")
	}
}

func TestWindowsPaths(t *testing.T) {
	for address, want := range map[string]string{
		"file:///c%3A/My%20Work/a.pl": `c:\My Work\a.pl`,
		"file:///C:/Z%C3%BC/a%23.pl":  `c:\Zü\a#.pl`,
		"file://server/share/a.pl":    `\\server\share\a.pl`,
	} {
		if got, _ := pathOn(uri.PlatformWindows, address); got != want {
			t.Errorf("%s is %s, want %s", address, got, want)
		}
	}
}

func TestTabThatIsNoFile(t *testing.T) {
	e := start(t, nil)
	e.tell("textDocument/didOpen", object{"textDocument": object{"uri": "untitled:Untitled-1", "text": "p(X).\n"}})
	if r := <-e.reports; r.URI != "untitled:Untitled-1" || len(r.Diagnostics) != 1 {
		t.Errorf("got %v, want one finding in the tab", r)
	}
}

func TestRunsNoCode(t *testing.T) {
	e := start(t, nil)
	proof := filepath.ToSlash(filepath.Join(t.TempDir(), "ran"))
	e.save("a.pl", "mark :- open('"+proof+"', write, S), close(S).\n:- open('"+proof+"', write, _).\n"+
		"term_expansion(_, _) :- mark.\nfile_search_path(x, _) :- mark.\n:- use_module(x(y)).\n"+
		":- initialization(mark).\n:- if(mark).\n:- endif.\n:- [user].\n:- halt.\np(X).\n")
	e.open("a.pl")
	e.awaitFindings("a.pl", "singleton: X")
	ask[any](e, "textDocument/references", e.at("a.pl", "‸mark"))
	if _, err := os.Stat(proof); err == nil {
		t.Error("the program has run")
	}
}

func TestQuickFixes(t *testing.T) {
	for _, c := range []struct{ before, after string }{
		{"parent(a, b).\ngo :- ‸parnet(a, _).", "parent(a, b).\ngo :- parent(a, _)."},
		{"go(N) :- ‸lenght([a], N).", "go(N) :- length([a], N)."},
		{"first([H|‸T], H).", "first([H|_T], H)."},
		{"p(Total) :- q(Total), q(‸Totl).\nq(_).", "p(Total) :- q(Total), q(Total).\nq(_)."},
		{"even(N) :- ‸N mod 2 = 0.", "even(N) :- N mod 2 =:= 0."},
		{"inc(X, Z) :- ‸X+1 is Y, Z = Y.", "inc(X, Z) :- Y is X+1, Z = Y."},
		{"len([], 0).\nlen(‸[_,T], N) :- len(T, M), N is M+1.", "len([], 0).\nlen([_|T], N) :- len(T, M), N is M+1."},
		{
			":- module(m, []).\r\ngo(L) :- ‸all_different(L).",
			":- module(m, []).\r\n:- use_module(library(clpfd)).\r\ngo(L) :- all_different(L).",
		},
		// No cure is certain for these.
		{"double(X, ‸Y) :- write(X).", ""},
		{"cart(1).\ncard(1).\ngo :- ‸carx(1).", ""},
		{"even(N) :- ‸N mod /* two */ 2 = 0.", ""},
		{"even(N) :- (‸N + 1) * 2 = 0.", ""},
	} {
		e := start(t, files{"a.pl": strings.Replace(c.before, "‸", "", 1)})
		actions := ask[[]protocol.CodeAction](e, "textDocument/codeAction", e.at("a.pl", c.before))
		got := ""
		for _, action := range actions {
			e.apply(*action.Edit)
			got = e.texts["a.pl"]
		}
		if got != c.after {
			t.Errorf("%q becomes %q, want %q", c.before, got, c.after)
		}
	}
}

const family = `:- dynamic seen/1. % not about parent/2

%!  parent(?Parent, ?Child:atom) is nondet.
%
%   True if <b>Parent</b> has Child.

parent(tom, bob).
parent(bob, ann).

% Follows parent/2 upwards.
ancestor(_, nobody).
ancestor(Old, Young) :- parent(Old, Young), append([], [], _), \+ seen(parent).

greeting(Name) --> [hello, Name].
`

func TestHover(t *testing.T) {
	e := start(t, files{"a.pl": family + "half :- parent(X, \n"})
	for fragment, want := range map[string]string{
		"‸parent(Old": "```prolog\nparent(?Parent, ?Child:atom) is nondet\n```\n\nTrue if \\<b>Parent\\</b> has Child.",
		"‸parent(X":   "parent/2 is defined at a.pl:7.",
		"ancestor‸":   "ancestor(Old, Young)\n```\n\nFollows parent/2 upwards.",
		"‸greeting":   "greeting(Name)//",
		"app‸end":     "```prolog\nappend(?",
		`‸\+`:         `\+(:Goal)`,
	} {
		got := ask[struct{ Contents protocol.MarkupContent }](e, "textDocument/hover", e.at("a.pl", fragment))
		if !strings.Contains(got.Contents.Value, want) {
			t.Errorf("%s shows %q, which lacks %q", fragment, got.Contents.Value, want)
		}
	}
	for _, fragment := range []string{"seen(‸parent", "about ‸parent", "‸Young"} {
		if got := ask[any](e, "textDocument/hover", e.at("a.pl", fragment)); got != nil {
			t.Errorf("%s shows %v", fragment, got)
		}
	}
}

func TestCompletion(t *testing.T) {
	e := start(t, files{"a.pl": family})
	e.open("a.pl")
	for typed, want := range map[string][]string{
		"go :- pare‸":                 {"parent(${1:Parent}, ${2:Child})"},
		"go :- pare‸(a, b).":          {"parent"},
		"ance‸.":                      {"ancestor(${1:Old}, ${2:Young})"},
		"go --> greet‸":               {"greeting(${1:Name})"},
		"go :- atom_len‸":             {"atom_length(${1:Atom}, ${2:Length})"},
		"go(Board, Best) :- write(B‸": {"Board", "Best"},
		"go :- all_dist‸":             nil,
		"% pare‸":                     nil,
		"go :- write('pare‸":          nil,
		":- use_module(library(clpb)).\ngo :- sat_c‸": {"sat_count(${1:Formula}, ${2:Count})"},
	} {
		e.change("a.pl", family+strings.Replace(typed, "‸", "", 1))
		type list struct {
			Items []struct{ TextEdit protocol.TextEdit }
		}
		var got []string
		at := e.atOffset("a.pl", len(family)+strings.Index(typed, "‸"))
		for _, item := range ask[list](e, "textDocument/completion", at).Items {
			got = append(got, item.TextEdit.NewText)
		}
		e.equal(got, want...)
	}
}

func TestDefinitionAndReferences(t *testing.T) {
	e := start(t, files{
		"main.pl":   ":- use_module(rules).\ngo(L) :- maplist(legal, L), write(legal).\n",
		"rules.pl":  ":- module(rules, [legal/1]).\nlegal(a).\nlegal(b).\n",
		"rules.plt": ":- begin_tests(rules).\ntest(legal) :- legal(a).\n:- end_tests(rules).\n",
		"other.pl":  "legal(c).\n",
	})
	find := func(method, fragment string) []string {
		return e.places(ask[[]protocol.Location](e, "textDocument/"+method, e.at("main.pl", fragment)))
	}
	e.equal(find("definition", "(‸legal, "), "rules.pl:2:legal")
	e.equal(find("definition", "‸rules"), "rules.pl:1:")
	e.equal(find("definition", ", ‸L"), "main.pl:2:L")
	e.equal(find("definition", "‸maplist"))
	e.equal(find("references", "(‸legal, "),
		"main.pl:2:legal", "rules.pl:1:legal", "rules.pl:2:legal", "rules.pl:3:legal", "rules.plt:2:legal")

	listed := ask[[]testFile](e, "chessprolog/tests", nil)
	e.equal(listed[0].Load, filepath.Join(e.folder, "rules.pl"), filepath.Join(e.folder, "rules.plt"))
	e.equal([]string{e.textIn("rules.plt", listed[0].Tests[0].Range)}, "test(legal) :- legal(a).")
}

func TestOutline(t *testing.T) {
	e := start(t, files{"a.pl": family + ":- begin_tests(u).\nhelper.\ntest(one) :- helper.\n:- end_tests(u).\n"})
	symbols := ask[[]protocol.DocumentSymbol](e, "textDocument/documentSymbol", e.at("a.pl", "‸"))
	var names []string
	for _, s := range symbols {
		names = append(names, s.Name)
		for _, child := range s.Children {
			names = append(names, s.Name+" > "+child.Name)
		}
	}
	e.equal(names, "parent/2", "ancestor/2", "greeting//1", "u", "u > helper/0", "u > one")
	e.equal([]string{e.textIn("a.pl", symbols[0].Range)}, "parent(tom, bob).\nparent(bob, ann).")
}

// TestHalfTypedText types real programs a character at a time, and asks each question at the end of the text.
func TestHalfTypedText(t *testing.T) {
	programs := []string{
		":- module(m, [p//0, op(200, xf, !)]).\n:- dynamic m:d/1, [e/2].\np, [a] --> \"é\", {X = 0'\\n}, call(q, X).\n" +
			"/* 😀 */ 'a''b'(`c`, 1.0e3, 0x1F) => \\+ [Y]>>Y, M:d(M).\n:- begin_tests(u).\ntest(t, setup(p)) :- 3!.\n",
	}
	for _, name := range []string{"11-grammars/move.solution.pl", "10-higher-order/times.plt"} {
		text, err := os.ReadFile("../../../docs/course/" + name)
		if err != nil {
			t.Fatal(err)
		}
		programs = append(programs, string(text))
	}
	e := start(t, files{"a.pl": ""})
	e.open("a.pl")
	for _, text := range programs {
		for end := range text {
			e.change("a.pl", text[:end])
			e.askEverything(end)
		}
	}
}

// askEverything accepts a refusal, and no other error.
func (e *editor) askEverything(offset int) {
	methods := []string{"hover", "definition", "references", "documentSymbol", "codeAction", "rename"}
	last, _ := utf8.DecodeLastRuneInString(e.texts["a.pl"][:offset])
	if !strings.ContainsRune(" \n(,", last) { // with nothing typed, the list is the whole library
		methods = append(methods, "completion")
	}
	for _, method := range methods {
		params := e.atOffset("a.pl", offset)
		params["newName"] = "other"
		_, err := try[any](e, "textDocument/"+method, params)
		refused, _ := errors.AsType[*jsonrpc2.Error](err)
		if err != nil && (refused == nil || refused.Code != codeRequestFailed) {
			e.Fatalf("%s in %q: %v", method, e.texts["a.pl"], err)
		}
	}
	for len(e.reports) > 0 {
		for _, d := range (<-e.reports).Diagnostics {
			if d.Code == "" { // the check itself has failed
				e.Fatalf("in %q: %s", e.texts["a.pl"], d.Message)
			}
		}
	}
}
