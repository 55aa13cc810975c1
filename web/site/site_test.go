package site

import (
	_ "embed"
	"encoding/json"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"chessprolog/docs/course"
	"chessprolog/internal/lesson"
)

const exercise = "\n### Exercise: A dog\n\nAdd a dog to [pet.pl](pet.pl).\n"

//go:embed testdata/first_release.html
var firstReleasePage string

func folderOf(texts map[string]string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

// build makes a site of one lesson, whose page starts with markdown. The files in more add to it, or replace.
func build(t *testing.T, markdown string, more map[string]string) (*Site, error) {
	texts := map[string]string{
		"a/README.md":       "# Pets\n\n" + markdown + "\n" + exercise,
		"a/pet.pl":          "pet(cat).\n",
		"a/pet.solution.pl": "pet(dog).\n",
		"a/pet.plt":         ":- begin_tests(pet).\ntest(dog) :- pet(dog).\n:- end_tests(pet).\n",
	}
	maps.Copy(texts, more)
	page := folderOf(map[string]string{indexName: "<html>" + courseSlot + "\n"})
	return Build(t.Context(), page, folderOf(texts), nil)
}

func mustBuild(t *testing.T, markdown string, more map[string]string) *Site {
	t.Helper()
	s, err := build(t, markdown, more)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func firstLesson(t *testing.T, s *Site) lessonView {
	var view courseView
	_, rest, _ := strings.Cut(string(s.files[indexName]), ">")
	address, _, _ := strings.Cut(rest, "\n")
	if err := json.Unmarshal(s.files[address], &view); err != nil {
		t.Fatal(err)
	}
	return view.Lessons[0]
}

func TestRendering(t *testing.T) {
	files := map[string]string{
		"a/My cat.PNG": "png", "notes/week.pdf": "pdf", "a/facts.pl": "", "a/main.go": "package main",
		"b ü/Readme.md": "# Birds\n\n## Of `prey/1`\n",
	}
	for _, c := range []struct{ markdown, html, warning string }{
		{"![a cat](<My cat.PNG>)", `<img src="playground/my_cat-8f8cbb7d.png" alt="a cat">`, ""},
		{"![a cat](My%20cat.PNG)", `<img src="playground/my_cat-8f8cbb7d.png"`, ""},
		{"[notes](../notes/week.pdf#page=2)", `<a href="playground/week-c35b21d6.pdf#page=2">`, ""},
		{"[Go](main.go)", `<a href="playground/main_go-`, ""},
		{"[facts](./facts.pl)", `<a href="#open/a/facts.pl">`, ""},
		{"[starter](pet.pl)", `<a href="#course/a/exercise-pet">`, ""},
		{"[top](../README.md)", `<a href="#course">`, ""},
		{"[birds](../b%20ü/)", `<a href="#course/b%20%C3%BC">`, ""},
		{"[prey](../b%20ü/Readme.md#of-prey1)", `<a href="#course/b%20%C3%BC/of-prey1">`, ""},
		{"[dog](#exercise-a-dog)", `<a href="#course/a/exercise-a-dog">`, ""},
		{"[far][f]\n\n```console\n$ chessprolog\n?- true.\ntrue.\n```\n\n[f]: facts.pl", `"#open/a/facts.pl">far`, ""},
		{"## Two words", `<h2 data-anchor="two-words">`, ""},
		{"| a |\n| - |\n| b |", "<td>b</td>", ""},

		{"one <!-- secret --> two", "<p>one  two</p>", ""},
		{"<!-- secret\n\n[x](secret.md)\n--> shown", "shown", ""},
		{"`<!-- code -->`", "<code>&lt;!-- code --&gt;</code>", ""},
		{"<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;", ""},
		{"a <!-- one\n\ntwo -->", "one", "a/README.md:3:3: warning: this comment is shown"},
		{"see https://example.com/a.", `<a href="https://example.com/a">`, ""},
		{"- [x] done", `type="checkbox"`, ""},
		{`a<br/><kbd onclick="x">b</kbd> <Name>`, "a<br><kbd>b</kbd> &lt;Name&gt;", ""},
		{"<details>\n<summary>a&nbsp;&amp;</summary>\n\n*b*\n\n</details>", "a\u00a0&amp;</summary>\n<p><em>b", ""},
		{`<img onload=x src='My cat.PNG' width=20>`, `8f8cbb7d.png" alt="" width="20">`, ""},
		{`a <img src="cat.png" alt="<cat>">`, "a &lt;cat&gt;", "a/README.md:3:13: warning: the image cat.png"},
		{`<a name="Top"></a> <a href="#top">up</a>`, `<a data-anchor="top"></a> <a href="#course/a/top">up</a>`, ""},
		{`<a href="javascript:alert(1)">run</a>`, "<a>run</a>", "leads nowhere"},
		{"<javascript:alert(1)>", `<a href="">`, ""},

		{"a [*b* c](gone.pdf)", "<p>a <em>b</em> c</p>", "a/README.md:3:11: warning: the link to gone.pdf leads"},
		{"[up](../../show.pl)", "<p>up</p>", "outside the course's folder"},
		{"[run](javascript:alert(1))", "<p>run</p>", "leads nowhere"},
		{"[all](../notes)", "<p>all</p>", "neither a file nor a lesson"},
		{"[cats](#cats)", "cats</a>", "names no heading"},
		{"![a dog](dog.png)", "<p>a dog</p>", "the image dog.png cannot be shown: there is no such file"},
		{"![far](https://example.com/a.png)", "<p>far</p>", "outside the course's folder"},
	} {
		s := mustBuild(t, c.markdown, files)
		got := firstLesson(t, s).Blocks[0].Prose
		if !strings.Contains(got, c.html) || strings.Contains(got, "secret") {
			t.Errorf("%s\ngot  %s\nwant %s", c.markdown, got, c.html)
		}
		warnings := strings.Join(s.Warnings, "\n")
		if !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%s\ngot the warnings %q, want %q", c.markdown, warnings, c.warning)
		}
	}
}

func TestTitlesLoseTheirMarkupAndKeepTheirAnchors(t *testing.T) {
	page := "# On `pet/1` <!-- secret -->\n\n[it](#exercise-2-a-dog)\n\n## Exercise 2: A *dog*\n\n[pet.pl](pet.pl)\n"
	s := mustBuild(t, "", map[string]string{"a/README.md": page})
	l := firstLesson(t, s)
	e := l.Blocks[1].Exercise
	got := append([]string{l.Title, e.Source.Title, e.Anchor}, s.Warnings...)
	if want := []string{"On pet/1", "A dog", "exercise-2-a-dog"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOurCourseHasNoDeadLinks(t *testing.T) {
	ours, err := lesson.Read(course.Files)
	if err != nil {
		t.Fatal(err)
	}
	s := &Site{files: map[string][]byte{}}
	render(s, ours, course.Files)
	for _, warning := range s.Warnings {
		t.Error(warning)
	}
}

func TestFaultyExercisesAreRefused(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"a/pet.solution.pl:1:1: the solution does not pass": {"a/pet.solution.pl": "pet(rat).\n"},
		"a/pet.pl:1:1: the starter passes every test":       {"a/pet.pl": "pet(_).\n"},
	} {
		if _, err := build(t, "", files); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func put(t *testing.T, folder, name, text string) {
	file := filepath.Join(folder, name)
	_ = os.MkdirAll(filepath.Dir(file), 0o777) // the next line reports it
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestWriteReplacesOnlyAnEarlierSite(t *testing.T) {
	folder := t.TempDir()
	theirs := []string{"notes.txt", "playground/logo-12345678.png"}
	for _, name := range theirs {
		put(t, folder, name, "the teacher's")
	}
	put(t, folder, indexName, firstReleasePage)
	put(t, folder, "playground/start-"+hashOf([]byte("old"))+".js", "old")

	for _, s := range []*Site{mustBuild(t, "One", nil), mustBuild(t, "Two", nil)} {
		if err := s.Write(folder); err != nil {
			t.Fatal(err)
		}
		written := &Site{files: map[string][]byte{}}
		if err := written.addFolder(os.DirFS(folder)); err != nil {
			t.Fatal(err)
		}
		got, want := slices.Sorted(maps.Keys(written.files)), slices.AppendSeq(theirs, maps.Keys(s.files))
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestWriteRefusesAPageThatIsNotItsOwn(t *testing.T) {
	s := mustBuild(t, "", nil)
	pages := []string{"the teacher's", "an edit" + string(s.files[indexName]), "an edit" + firstReleasePage}
	for _, page := range pages {
		folder := t.TempDir()
		put(t, folder, indexName, page)
		err := s.Write(folder)
		entries, _ := os.ReadDir(folder)
		kept, _ := os.ReadFile(filepath.Join(folder, indexName))
		if err == nil || len(entries) != 1 || string(kept) != page {
			t.Errorf("got %v, %d files and the page %q", err, len(entries), kept)
		}
	}
}

// TestServing has Go's own client judge the replies.
func TestServing(t *testing.T) {
	s := mustBuild(t, "", nil)
	large := strings.Repeat("0123456789", 500_000)
	script := "/" + s.addAsset("start.js", []byte(large))
	picture := "/" + s.addAsset("board.svg", []byte("<svg/>"))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go s.Serve(listener)

	for _, c := range []struct {
		method, host, path string
		status             int
		mediaType, body    string
	}{
		{"GET", "localhost:8000", "/?a=b", 200, "text/html", string(s.files[indexName])},
		{"GET", "127.0.0.1", script, 200, "text/javascript", large},
		{"HEAD", "localhost", script, 200, "text/javascript", ""},
		{"GET", "localhost", picture, 200, "image/svg+xml", "<svg/>"},
		{"GET", "localhost", "/a/pet.pl", 404, "text/plain", "there is no such page\n"},
		{"DELETE", "localhost", "/", 405, "text/plain", "this playground can only be read\n"},
		{"GET", "example.com:8000", "/", 403, "text/plain", "this playground is served to localhost only\n"},
	} {
		request, _ := http.NewRequest(c.method, "http://"+listener.Addr().String()+c.path, nil)
		request.Host = c.host
		reply, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, err := io.ReadAll(reply.Body)
		reply.Body.Close()
		mediaType, _, _ := strings.Cut(reply.Header.Get("Content-Type"), ";")
		if err != nil || reply.StatusCode != c.status || mediaType != c.mediaType || string(body) != c.body {
			t.Errorf("%s %s%s: got %d, %s, %.40q, %v",
				c.method, c.host, c.path, reply.StatusCode, mediaType, body, err)
		}
	}
}
