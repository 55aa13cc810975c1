// Package outbox writes the files that grade leaves behind, and loses nothing in doing so.
//
// [Replace] puts a whole file in place or none of it. A [Folder] also remembers what it has written,
// and so can tell its own files from the teacher's.
package outbox

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Check fails if [Replace] could not write there. It is for before the marking, which may take long.
func Check(path string) error {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", path)
	}
	if leadsElsewhere(path) {
		return nil
	}
	if err == nil { // renaming over it would pay no heed to its being read-only
		err = closed(os.OpenFile(path, os.O_WRONLY, 0))
		if err != nil {
			return failure(path, err)
		}
	}
	draft := draftFor(path)
	err = os.WriteFile(draft, nil, 0o666)
	if err != nil {
		return failure(path, err)
	}
	return os.Remove(draft)
}

func closed(file *os.File, err error) error {
	if err != nil {
		return err
	}
	return file.Close()
}

// Replace writes a file beside path and then renames it, so that a full disk or a kill leaves the old one whole.
func Replace(path string, data []byte) error {
	if leadsElsewhere(path) {
		return failure(path, os.WriteFile(path, data, 0o666))
	}
	mode := fs.FileMode(0o666)
	info, err := os.Stat(path)
	if err == nil {
		mode = info.Mode().Perm() // marks that were private stay so
	}
	draft := draftFor(path)
	err = os.WriteFile(draft, data, mode)
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // it may never have been made
	}
	return failure(path, err)
}

// leadsElsewhere reports whether a path is a link or a device, such as /dev/stdout, which renaming would destroy.
func leadsElsewhere(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && !info.Mode().IsRegular()
}

func draftFor(path string) string {
	return filepath.Join(filepath.Dir(path), fmt.Sprintf(".draft-%016x", rand.Uint64()))
}

// failure names the file that the user knows, and not the draft.
func failure(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
