package homework

import "chessprolog/internal/engine/syntax"

// A test that changes the database needs the next to have a new interpreter. Reading all the tests
// for each would take quadratic time, so a later load jumps over those that it does not need.

// index says where the tests lie in their file.
type index struct {
	file, text string
	inherited  []syntax.Operator
	tests      []Test
	byKey      map[string]int
	byStart    map[syntax.Bookmark]int
	runEnd     []int // for each test, the last of those that follow it with nothing else between
}

func newIndex(tests []Test, file File, inherited []syntax.Operator) *index {
	x := &index{file.Name, file.Text, inherited, tests, map[string]int{}, map[syntax.Bookmark]int{}, make([]int, len(tests))}
	for i := len(tests) - 1; i >= 0; i-- {
		x.byKey[tests[i].Key], x.runEnd[i] = i, i
		extent := tests[i].Extent()
		if tests[i].Place().File != file.Name || extent.From == extent.To {
			continue
		}
		if next, ok := x.byStart[extent.To]; ok && next == i+1 {
			x.runEnd[i] = x.runEnd[next]
		}
		x.byStart[extent.From] = i
	}
	return x
}

// Window is a stretch of the tests.
type Window struct {
	*index
	first, last int
}

// Window returns the tests from the key first to the key last, for another load of the same Homework.
func (l Loaded) Window(first, last string) *Window {
	w := &Window{index: l.index, first: l.index.byKey[first], last: len(l.Tests)}
	if i, ok := l.index.byKey[last]; ok {
		w.last = i
	}
	return w
}

func (w *Window) skip(file string, at syntax.Bookmark) (syntax.Bookmark, bool) {
	i, ok := w.byStart[at]
	switch {
	case !ok || file != w.file:
		return at, false
	case i < w.first:
		return w.tests[min(w.runEnd[i], w.first-1)].Extent().To, true
	case i > w.last:
		return w.tests[w.runEnd[i]].Extent().To, true
	}
	return at, false
}
