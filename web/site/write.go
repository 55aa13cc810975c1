package site

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Each file of a site carries its own hash: an asset in its name, and index.html in its last line.
// So a later build knows which files are an earlier build's, and that nobody has edited them.

const (
	stampStart = "<!-- chessprolog site "
	// firstRelease is the hash of that release's index.html, which had no stamp, less the hashes of its assets.
	firstRelease = "6c678d53"
)

func stamp(index []byte) []byte {
	return fmt.Appendf(slices.Clip(index), "%s%s -->\n", stampStart, hashOf(index))
}

// isOurs reports whether the file at a path of the site is as a build wrote it.
func isOurs(folder, name string) bool {
	file := filepath.Join(folder, name)
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return false
	}
	if name != indexName {
		return strings.Contains(path.Base(name), "-"+hashOf(data)+".")
	}
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) // as Git may have checked it out
	index, _, stamped := bytes.Cut(data, []byte(stampStart))
	if !stamped {
		assetHash := regexp.MustCompile(`-[0-9a-f]{8}\.`)
		return hashOf(assetHash.ReplaceAll(data, nil)) == firstRelease
	}
	return bytes.Equal(data, stamp(index))
}

// Write puts the site in a folder, and removes what is left of an earlier one. It touches no other file:
// if one is in the way, it writes nothing.
func (s *Site) Write(folder string) error {
	names := slices.Sorted(maps.Keys(s.files))
	for _, name := range names {
		file := filepath.Join(folder, name)
		if _, err := os.Lstat(file); err == nil && !isOurs(folder, name) {
			return fmt.Errorf("%s is in the way, and this command did not write it as it is now\n"+
				"  hint: move it away, or choose another folder", file)
		}
	}
	if err := os.MkdirAll(filepath.Join(folder, assetFolder), 0o777); err != nil {
		return err
	}
	slices.Reverse(names) // index.html is last, so that the site works at every moment
	for _, name := range names {
		if err := writeWhole(filepath.Join(folder, name), s.files[name]); err != nil {
			return err
		}
	}
	return s.removeOld(folder)
}

// writeWhole never leaves half a file, which the next build would take for someone else's.
func writeWhole(file string, data []byte) error {
	partial, err := os.CreateTemp(filepath.Dir(file), ".partial-")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	_, err = partial.Write(data)
	if err := errors.Join(err, partial.Close()); err != nil {
		return err
	}
	_ = os.Chmod(partial.Name(), 0o644) // for a web server; some disks have no permissions to set
	return os.Rename(partial.Name(), file)
}

func (s *Site) removeOld(folder string) error {
	entries, err := fs.ReadDir(os.DirFS(folder), assetFolder)
	for _, entry := range entries {
		name := path.Join(assetFolder, entry.Name())
		if _, isCurrent := s.files[name]; !isCurrent && isOurs(folder, name) {
			err = errors.Join(err, os.Remove(filepath.Join(folder, name)))
		}
	}
	return err
}
