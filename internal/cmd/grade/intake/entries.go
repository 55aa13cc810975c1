package intake

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// The limits on what is read. Zips are unpacked in memory, so nothing in one is ever written.
const (
	MaxFileSize       = 16 << 20 // of a Prolog file
	MaxSubmissionSize = 64 << 20 // of a submission's Prolog files and zips together
	MaxEntries        = 10_000   // files of any kind in a submission
	MaxNesting        = 3        // zips inside each other in a submission
)

// entry is a file in a folder or a zip, not yet read.
type entry struct {
	path string // with slashes, from the top of the submission or the export
	disk string // where it is, unless it is in a zip
	open func() (io.ReadCloser, error)
}

func diskEntry(path, disk string) entry {
	return entry{path, disk, func() (io.ReadCloser, error) { return os.Open(disk) }}
}

// read returns at most limit bytes. It trusts no size that a zip declares.
func (e entry) read(limit int) (data []byte, fits bool, err error) {
	file, err := e.open()
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	data, err = io.ReadAll(io.LimitReader(file, int64(limit)+1))
	return data, len(data) <= limit, err
}

// isLitter reports whether a file or a folder is one that systems and editors leave behind.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") ||
		slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

// folderEntries lists the files below a folder, but stops past MaxEntries.
// It follows no link inside the folder, since a student's could lead to the tests or the solution.
func folderEntries(folder string) (entries []entry, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(path string, d fs.DirEntry, err error) error {
		switch litter := path != "." && isLitter(filepath.Base(path)); {
		case err != nil:
			return err
		case len(entries) > MaxEntries:
			return fs.SkipAll
		case litter && d.IsDir():
			return fs.SkipDir
		case !litter && d.Type().IsRegular():
			entries = append(entries, diskEntry(norm.NFC.String(path), filepath.Join(folder, path)))
		}
		return nil
	})
	return entries, err
}

// zipEntries lists the files of a zip. An empty folder at its top is an entry too, with a path that ends in a slash.
func zipEntries(data io.ReaderAt, size int64) ([]entry, error) {
	archive, err := zip.NewReader(data, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	var entries []entry
	for _, file := range archive.File {
		parts := pathParts(file.Name)
		switch {
		case len(parts) == 0 || slices.ContainsFunc(parts, isLitter) || file.Mode()&fs.ModeSymlink != 0:
		case file.Mode().IsDir() || strings.HasSuffix(file.Name, `\`):
			if len(parts) == 1 {
				entries = append(entries, entry{path: parts[0] + "/"})
			}
		case file.Flags&1 != 0:
			entries = append(entries, entry{path: strings.Join(parts, "/"), open: func() (io.ReadCloser, error) {
				return nil, errors.New("it is protected by a password")
			}})
		default:
			entries = append(entries, entry{path: strings.Join(parts, "/"), open: file.Open})
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return strings.Compare(a.path, b.path) })
	return entries, nil
}

// pathParts splits a name in a zip. It drops each "..", so that no file lands in another student's place.
func pathParts(name string) []string {
	if !utf8.ValidString(name) { // Windows writes names in the code page that the zip format prescribes
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte is valid there
	}
	parts := strings.FieldsFunc(norm.NFC.String(name), func(r rune) bool { return r == '/' || r == '\\' })
	return slices.DeleteFunc(parts, func(part string) bool { return part == "." || part == ".." })
}

func isZip(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zip") }

// unpacker gathers the files of one submission.
type unpacker struct {
	found   []entry
	entries int
	left    int // bytes
}

func (u *unpacker) take(e entry, limit int) ([]byte, error) {
	data, fits, err := e.read(min(limit, u.left))
	switch u.left -= len(data); {
	case err != nil:
		return nil, fmt.Errorf("cannot read %s: %w", e.path, causeOf(err))
	case u.left < 0:
		return nil, fmt.Errorf("the submission is larger than the limit of %d MB", MaxSubmissionSize>>20)
	case !fits:
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", e.path, limit>>20)
	}
	return data, nil
}

// causeOf leaves out the path that an error repeats.
func causeOf(err error) error {
	var failure *fs.PathError
	if errors.As(err, &failure) {
		return failure.Err
	}
	return err
}

// add takes entries, with the contents of each zip in its place.
func (u *unpacker) add(entries []entry, depth int) error {
	if u.entries += len(entries); u.entries > MaxEntries {
		return fmt.Errorf("the submission has more than the limit of %d files", MaxEntries)
	}
	for _, e := range entries {
		if e.open == nil {
			continue
		}
		if !isZip(e.path) {
			u.found = append(u.found, e)
			continue
		}
		if depth == MaxNesting {
			return fmt.Errorf("%s: zips are nested more than the limit of %d deep", e.path, MaxNesting)
		}
		data, err := u.take(e, MaxSubmissionSize)
		if err != nil {
			return err
		}
		inside, err := zipEntries(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", e.path, err)
		}
		for i := range inside {
			inside[i].path = e.path + "/" + inside[i].path
		}
		if err := u.add(inside, depth+1); err != nil {
			return err
		}
	}
	return nil
}
