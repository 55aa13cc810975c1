package learn

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"chessprolog/internal/lesson"
	"chessprolog/internal/text"
)

// The record has this header, and then a line for each answer: a checksum of its text, and the name of its exercise.
const recordName, recordHeader = ".chessprolog-passed", "chessprolog passed 1\n"

// record lists the answers that only have to pass their tests, and are not compared with the solution.
// So what has passed stays passed while it is unchanged, and the comparison is made just once.
type record struct {
	path  string
	lines map[string]bool
}

// openRecord reads the folder's record, or starts one. A folder that was begun without one comes from a release
// in which the tests alone decided, so each answer that it has now goes into the record.
func (r *report) openRecord(c *lesson.Course, wasBegun bool) error {
	r.record = &record{path: filepath.Join(r.folder, recordName), lines: map[string]bool{}}
	data, err := os.ReadFile(r.record.path)
	if !errors.Is(err, fs.ErrNotExist) {
		for line := range strings.Lines(text.Decode(data)) {
			r.record.lines[strings.TrimSpace(line)] = true
		}
		return err
	}
	content := recordHeader
	for _, e := range c.Exercises() {
		w, err := r.read(e) // an answer that cannot be read is reported when it is checked
		if wasBegun && err == nil && w.started && e.Language == lesson.Prolog {
			r.record.lines[lineFor(w)] = true
			content += lineFor(w) + "\n"
		}
	}
	_ = create(r.record.path, content) // in a folder that is only read, the next run comes to the same
	return nil
}

// lineFor is the same however an editor ends the lines.
func lineFor(w work) string {
	answer := strings.TrimSpace(strings.ReplaceAll(w.answer, "\r\n", "\n"))
	sum := fnv.New64a()
	sum.Write([]byte(answer))
	return fmt.Sprintf("%016x %s", sum.Sum64(), w.Name)
}

func (r *record) exerciseFor(w work) *lesson.Exercise {
	if r.lines[lineFor(w)] {
		return w.ByTestsAlone()
	}
	return w.Exercise
}

// add notes an answer that has passed. If that cannot be written, the answer is only compared again.
func (r *record) add(w work) {
	line := lineFor(w)
	if r.lines[line] {
		return
	}
	r.lines[line] = true
	if file, err := os.OpenFile(r.path, os.O_WRONLY|os.O_APPEND, 0); err == nil {
		_, _ = file.WriteString(line + "\n")
		_ = file.Close()
	}
}
