package lsp

import (
	"cmp"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"chessprolog/internal/host"
)

// The limits on the search for the files of a workspace.
const (
	mostEntries  = 50_000 // of any kind, in all its folders
	mostBytes    = 64 << 20
	mostPrograms = 64 // that are kept for the next request, besides those of open files
)

// workspace knows the editor's folders, and the programs in them.
//
// A program is a file that no other loads, with all that it loads. So two exercises in one folder stay apart,
// and a file of helpers is read with the operators and the predicates of the file that loads it.
type workspace struct {
	interpreter *host.Interpreter // has the libraries, and never a program
	folders     []string
	open        map[fileKey]*file
	versions    map[fileKey]protocol.Integer
	saved       map[fileKey]savedFile
	listing     *listing // nil when it is out of date
	programs    map[fileKey]*program
}

// savedFile is a file as it was last read from the disk.
type savedFile struct {
	*file
	size     int64
	modified time.Time
}

// listing has the Prolog files on the disk.
type listing struct {
	files   []*file
	partial bool // a limit has ended the search
}

func newWorkspace(interpreter *host.Interpreter) *workspace {
	return &workspace{
		interpreter: interpreter,
		open:        map[fileKey]*file{},
		versions:    map[fileKey]protocol.Integer{},
		saved:       map[fileKey]savedFile{},
		programs:    map[fileKey]*program{},
	}
}

func (w *workspace) edit(document protocol.TextDocumentItem) {
	f := newFile(pathOf(document.URI), document.URI, document.Text)
	if strings.HasPrefix(document.Text, "\ufeff") {
		f.indent = 1
	}
	w.open[f.key], w.versions[f.key] = f, document.Version
}

func (w *workspace) close(uri string) {
	key := keyOf(pathOf(uri))
	delete(w.open, key)
	delete(w.versions, key)
}

func (w *workspace) changeFolders(change protocol.WorkspaceFoldersChangeEvent) {
	for _, folder := range change.Removed {
		w.folders = slices.DeleteFunc(w.folders, func(known string) bool { return known == pathOf(folder.URI) })
	}
	for _, folder := range change.Added {
		w.folders = append(w.folders, pathOf(folder.URI))
	}
	w.forgetListing()
}

func (w *workspace) forgetListing() { w.listing = nil }

// file returns the editor's text of a file, or else the saved one, or nil. It is the same value until that changes.
func (w *workspace) file(path string) *file {
	key := keyOf(path)
	if f := w.open[key]; f != nil {
		return f
	}
	info, err := os.Stat(path)
	if err != nil || info.IsDir() || info.Size() > mostBytes {
		return nil
	}
	last := w.saved[key]
	if last.file != nil && last.size == info.Size() && last.modified.Equal(info.ModTime()) {
		return last.file
	}
	var content []byte
	if info.Mode().IsRegular() { // a device counts as empty: to read /dev/stdin would take the editor's messages
		content, err = os.ReadFile(path)
	}
	if err != nil {
		return nil
	}
	f := newFile(path, addressOf(path), string(content))
	w.saved[key] = savedFile{f, info.Size(), info.ModTime()}
	return f
}

func byPath(a, b *file) int { return cmp.Compare(a.path, b.path) }

func (w *workspace) openFiles() []*file { return slices.SortedFunc(maps.Values(w.open), byPath) }

// files lists the Prolog files that are open, in the workspace's folders, or beside an open one.
func (w *workspace) files() []*file {
	if w.listing == nil {
		w.listing = w.list()
	}
	isOpen := func(f *file) bool { return w.open[f.key] != nil }
	closed := slices.DeleteFunc(slices.Clone(w.listing.files), isOpen)
	return slices.SortedFunc(slices.Values(append(closed, w.openFiles()...)), byPath)
}

func (w *workspace) list() *listing {
	found := map[fileKey]*file{}
	entries, bytes := 0, 0
	isFull := func() bool { return entries > mostEntries || bytes > mostBytes }
	search := func(folder string, deep bool) {
		_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
			entries++
			switch {
			case isFull():
				return fs.SkipAll
			case err != nil, name == ".": // what cannot be read cannot be loaded either
			case entry.IsDir() && (!deep || isSkipped(entry.Name())):
				return fs.SkipDir
			case isProlog(name):
				f := w.file(filepath.ToSlash(filepath.Join(folder, name)))
				if f != nil && found[f.key] == nil {
					found[f.key] = f
					bytes += len(f.text)
				}
			}
			return nil
		})
	}
	beside := map[string]bool{}
	for _, f := range w.open {
		beside[filepath.Dir(f.path)] = true
	}
	for folder := range beside {
		search(folder, false)
	}
	for _, folder := range w.folders {
		search(folder, true)
	}
	return &listing{files: slices.Collect(maps.Values(found)), partial: isFull()}
}

func isSkipped(folder string) bool { return strings.HasPrefix(folder, ".") || folder == "node_modules" }

func isProlog(name string) bool {
	return slices.Contains([]string{".pl", ".plt", ".pro", ".prolog"}, strings.ToLower(path.Ext(name)))
}

// stem returns the name of a file, without its folder or its extension.
func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// mayLoad reports whether a directive of f has that word. It saves surveying each file to learn what it loads.
func (f *file) mayLoad(name string) bool {
	if !strings.Contains(f.text, name) {
		return false
	}
	inDirective := false
	for i, t := range f.tokens() {
		if each := (word{f, i}); each.plus(-1).isStop() {
			inDirective = each.startsDirective()
		}
		if inDirective && strings.Contains(t.Text, name) {
			return true
		}
	}
	return false
}

// programsOf yields the programs that f is part of. There is at least one.
func (w *workspace) programsOf(f *file) iter.Seq[*program] {
	return func(yield func(*program) bool) {
		climbing, done := map[fileKey]bool{}, map[fileKey]bool{}
		var climb func(f *file) (goOn bool)
		climb = func(f *file) bool {
			climbing[f.key] = true // files may load each other
			defer func() { climbing[f.key], done[f.key] = false, true }()
			isLoaded := false
			for _, other := range w.files() {
				loads := !climbing[other.key] && other.mayLoad(stem(f.path)) && w.programFrom(other).has(f)
				isLoaded = isLoaded || loads
				if loads && !done[other.key] && !climb(other) {
					return false
				}
			}
			return isLoaded || yield(w.programFrom(f))
		}
		climb(f)
	}
}

// home returns the first program that f is part of.
func (w *workspace) home(f *file) *program {
	for p := range w.programsOf(f) {
		if p.has(f) {
			return p
		}
	}
	return w.programFrom(f)
}

// programFrom returns what loading f gives. A file of tests comes after the file that it is named for.
func (w *workspace) programFrom(f *file) *program {
	if p := w.programs[f.key]; p != nil && p.isCurrent(w) {
		return p
	}
	p := w.examine(f.path)
	if name := testedBy(f); name != "" {
		tested := w.file(name)
		if tested != nil && !p.has(tested) {
			p = w.examine(name, f.path)
		}
		p.sources[name] = tested
	}
	if len(w.programs) >= mostPrograms {
		maps.DeleteFunc(w.programs, func(key fileKey, _ *program) bool { return w.open[key] == nil })
	}
	w.programs[f.key] = p
	return p
}

func (f *file) hasTests() bool { return strings.Contains(f.text, "begin_tests") }

// testedBy returns the path of NAME.pl for NAME.plt, NAME_test.pl, NAME_tests.pl or test_NAME.pl, or else "".
func testedBy(f *file) string {
	name := strings.TrimPrefix(stem(f.path), "test_")
	name = strings.TrimSuffix(strings.TrimSuffix(name, "_tests"), "_test")
	tested := strings.TrimSuffix(f.path, path.Base(f.path)) + name + ".pl"
	if tested == f.path || !f.hasTests() {
		return ""
	}
	return tested
}
