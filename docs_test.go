package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"chessprolog/internal/host"
	"chessprolog/internal/launch"
)

var update = flag.Bool("update", false, "rewrite docs/reference.md, and the files that scripts compare with")

func pages() []string {
	found := []string{"README.md"}
	for _, pattern := range []string{"docs/*.md", "docs/*/*.md", "docs/course/*/*.md"} {
		more, _ := filepath.Glob(pattern)
		found = append(found, more...)
	}
	return found
}

// folderOf is where the transcripts of a page run: a lesson's in its own folder, and the others at the top of the checkout.
func folderOf(page string) string {
	if isLesson, _ := filepath.Match(filepath.FromSlash("docs/course/*/*"), page); isLesson {
		return filepath.Dir(page)
	}
	return "."
}

// blocks returns the fenced blocks of a page that are in that language.
func blocks(t *testing.T, page, language string) (found []string) {
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(readFile(t, page), -1) {
		found = append(found, match[1])
	}
	return found
}

// TestTranscripts runs each `$ command` in a console block, and
// compares what follows it with the output and the diagnostics together.
// A block of `?-` queries is a session at the top level: TestTopLevelTranscripts types those.
func TestTranscripts(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the transcripts need a POSIX shell")
	}
	for _, page := range pages() {
		for _, block := range blocks(t, page, "console") {
			if isSession(block) {
				continue
			}
			for _, exchange := range strings.Split("\n"+strings.TrimSuffix(block, "\n"), "\n$ ")[1:] {
				t.Run(page, func(t *testing.T) {
					t.Parallel()
					command, want, _ := strings.Cut(exchange, "\n")
					if got, _, _ := execute(t, folderOf(page), "", "sh", "-c", "exec 2>&1; "+command); strings.TrimSuffix(got, "\n") != want {
						t.Errorf("$ %s\n%s\nbut the page says:\n%s", command, got, want)
					}
				})
			}
		}
	}
}

func isSession(block string) bool { return strings.Contains(block, "\n?- ") }

// TestListings checks that each block of Prolog or Go in the course is still in one of the files that the page links to,
// or that it names by their paths in the source.
func TestListings(t *testing.T) {
	for _, page := range pages() {
		var linked string
		prose := regexp.MustCompile("(?ms)^```+.+?^```+$").ReplaceAllString(readFile(t, page), "")
		for _, link := range regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`).FindAllStringSubmatch(prose, -1) {
			path := filepath.Join(filepath.Dir(page), link[1])
			if info, err := os.Stat(path); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if !info.IsDir() && filepath.Ext(path) != ".md" {
				linked += readFile(t, path)
			}
		}
		for _, name := range regexp.MustCompile("`([\\w/-]+\\.(?:go|pl))`").FindAllStringSubmatch(prose, -1) {
			text, _ := os.ReadFile(name[1]) // not every name is a path
			linked += string(text)
		}
		for _, block := range slices.Concat(blocks(t, page, "prolog"), blocks(t, page, "go")) {
			if !strings.Contains(linked, block) {
				t.Errorf("%s: no file that it links to has\n%s", page, block)
			}
		}
	}
}

func manual(t *testing.T) []host.Entry {
	p, err := launch.New(host.Options{}, chess())
	if err != nil {
		t.Fatal(err)
	}
	return p.Manual()
}

// TestManual runs the example of every predicate.
func TestManual(t *testing.T) {
	for _, e := range manual(t) {
		t.Run(e.Modes[0], func(t *testing.T) {
			t.Parallel()
			if e.Doc == "" || e.Example == "" {
				t.Fatal("it lacks a meaning or an example")
			}
			args := []string{"-q", e.Example}
			if e.Module != "" {
				args = append([]string{"-g", "use_module(library(" + e.Module + "))"}, args...)
			}
			stdout, stderr, status := execute(t, ".", "", "chessprolog", args...)
			if strings.TrimSuffix(stdout, "\n") != e.Output || status != 0 && !strings.Contains(e.Example, "halt(") {
				t.Errorf("?- %s\n%s%sstatus %d, but the manual says:\n%s", e.Example, stdout, stderr, status, e.Output)
			}
		})
	}
}

const referenceIntro = `# Reference

Every predicate that comes with chessprolog. ` + "`help(Name)`" + ` shows the same text, with an example.
In a mode line, + marks an input, - an output, ? either, @ a term that stays as it is, and : a goal.
A det predicate has one answer, a semidet one at most one, a multi one at least one, and a nondet one any number.

This page is made from the declarations by ` + "`go test . -run Reference -update`" + `.
`

func TestReference(t *testing.T) {
	var titles []string
	sections := map[string]string{}
	for _, e := range manual(t) {
		if sections[e.Section] == "" {
			titles = append(titles, e.Section)
			if e.Module != "" {
				sections[e.Section] = "These need `:- use_module(library(" + e.Module + ")).`\n\n"
			}
		}
		doc := strings.NewReplacer(`\`, `\\`, "*", `\*`, "<", `\<`, "_", `\_`, "[", `\[`).Replace(e.Doc)
		sections[e.Section] += fmt.Sprintf("- `%s` %s\n", strings.Join(e.Modes, "`, `"), doc)
	}
	slices.SortFunc(titles, cmp.Compare)
	want := referenceIntro
	for _, title := range titles {
		want += "\n## " + title + "\n\n" + sections[title]
	}
	const page = "docs/reference.md"
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if readFile(t, page) != want {
		t.Errorf("%s is out of date: run go test . -run Reference -update", page)
	}
}
