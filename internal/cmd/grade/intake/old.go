package intake

import (
	"path/filepath"
	"slices"
	"strings"
)

// Files reads the submission's Prolog files. The error says why there is none.
func (s Submission) Files() ([]File, error) {
	work, hold := s.Read()
	if hold != nil {
		return nil, hold
	}
	return work.Programs, nil
}

// IsData reports whether a file of the teacher's is one to read, such as words.txt, and not one to load.
func IsData(name string) bool {
	name = strings.ToLower(name)
	extension := filepath.Ext(strings.TrimSuffix(name, ".txt"))
	return filepath.Ext(name) != "" && extension != ".plt" && !slices.Contains(prologExtensions, extension)
}

// Stem is what a file is called, whatever its folder, its extension and its case.
func Stem(name string) string { return stem(name) }

// Original is the Stem without the number that marks a copy.
func Original(name string) string { return original(name) }
