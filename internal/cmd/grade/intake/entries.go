package intake

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/text"
)

// The limits on what is read. Zips are unpacked in memory, so nothing in one is ever written.
const (
	MaxFileSize       = 16 << 20 // of a text file
	MaxSubmissionSize = 64 << 20 // of a submission's text files and zips together
	MaxEntries        = 10_000   // files of any kind in a submission
	MaxNesting        = 3        // zips inside each other in a submission
)

// entry is a file in a folder or a zip, not yet read.
type entry struct {
	path  string                        // with slashes, from the top of the submission or the export
	open  func() (io.ReadCloser, error) // nil for a folder, whose path ends in a slash
	typed bool                          // see claim
}

func diskEntry(path, disk string) entry {
	return entry{path: path, open: func() (io.ReadCloser, error) { return os.Open(disk) }}
}

// closedEntry is a file that is there, but is not to be read.
func closedEntry(path, reason string) entry {
	return entry{path: path, open: func() (io.ReadCloser, error) { return nil, errors.New(reason) }}
}

const notPlain = "it is a link, or no plain file"

// linkedEntry follows a link that the teacher has made, unless it leads to something like a pipe.
func linkedEntry(path, disk string) entry {
	info, err := os.Stat(disk)
	if err == nil && !info.Mode().IsRegular() {
		return closedEntry(path, notPlain)
	}
	return diskEntry(path, disk)
}

// read returns at most one byte more than limit. It trusts no size that a zip declares.
func (e entry) read(limit int) (data []byte, fits bool, err error) {
	file, err := e.open()
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	data, err = io.ReadAll(io.LimitReader(file, int64(limit)+1))
	return data, len(data) <= limit, err
}

// causeOf leaves out the path that an error repeats.
func causeOf(err error) error {
	var failure *fs.PathError
	if errors.As(err, &failure) {
		return failure.Err
	}
	return err
}

// isLitter reports whether a file or a folder is one that systems and editors leave behind.
func isLitter(name string) bool {
	if strings.HasPrefix(name, "._") || strings.HasPrefix(name, ".#") || strings.HasPrefix(name, "~$") {
		return true
	}
	if strings.HasPrefix(name, ".") {
		return !IsProlog(name) && !isZip(name)
	}
	isBackup := strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
	return isBackup || slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

// isLitterAtTop is isLitter where entries are named after students. One who has a single name may
// have a dot for the other, as in ". Mono_107_assignsubmission_file".
func isLitterAtTop(name string) bool {
	isStudent := strings.HasPrefix(name, ". ") || moodleName.Match(name) != nil && !strings.HasPrefix(name, "._")
	return isLitter(name) && !isStudent
}

// folderEntries lists the files below a folder, but stops past MaxEntries.
// It follows no link inside the folder, since a student's could lead to the tests or the solution.
func folderEntries(folder string) ([]entry, error) {
	var entries []entry
	var walk func(disk, start string) error
	walk = func(disk, start string) error {
		listed, err := os.ReadDir(disk)
		for _, d := range listed {
			path, onDisk := start+text.DecodeName(d.Name()), filepath.Join(disk, d.Name())
			switch {
			case len(entries) > MaxEntries || isLitter(d.Name()):
			case d.IsDir():
				err = errors.Join(err, walk(onDisk, path+"/"))
			case d.Type().IsRegular():
				entries = append(entries, diskEntry(path, onDisk))
			default:
				entries = append(entries, closedEntry(path, notPlain))
			}
		}
		return err
	}
	err := walk(folder, "")
	return entries, err
}

// zipEntries lists all the files and folders of a zip, in the order of their paths.
func zipEntries(data io.ReaderAt, size int64) ([]entry, error) {
	archive, err := zip.NewReader(data, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	if !hasFirstFile(archive, data) {
		return nil, zip.ErrFormat
	}
	const encrypted = 1 // a bit of the flags
	var entries []entry
	for _, file := range archive.File {
		name := slashed(file.Name)
		path := cleanPath(name)
		switch {
		case path == "":
		case file.Mode().IsDir() || strings.HasSuffix(name, "/"):
			entries = append(entries, entry{path: path + "/"})
		case file.Mode()&fs.ModeSymlink != 0:
			entries = append(entries, closedEntry(path, notPlain))
		case file.Flags&encrypted != 0:
			entries = append(entries, closedEntry(path, "it is protected by a password"))
		default:
			entries = append(entries, entry{path: path, open: file.Open})
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return strings.Compare(a.path, b.path) })
	return entries, nil
}

// hasFirstFile reports whether an archive lists the file that its data starts with. A zip of zips that is
// cut short ends in the directory of an inner one, and would otherwise pass for that.
func hasFirstFile(archive *zip.Reader, data io.ReaderAt) bool {
	const nameSizeAt, extraSizeAt, headerSize = 26, 28, 30
	header := make([]byte, headerSize)
	_, err := data.ReadAt(header, 0)
	if err != nil || !bytes.HasPrefix(header, []byte("PK\x03\x04")) {
		return true // it is empty, or it is a program that unpacks itself
	}
	sizeAt := func(offset int) int64 { return int64(binary.LittleEndian.Uint16(header[offset:])) }
	return slices.ContainsFunc(archive.File, func(file *zip.File) bool {
		start, err := file.DataOffset()
		return err == nil && start == headerSize+sizeAt(nameSizeAt)+sizeAt(extraSizeAt)
	})
}

// slashed turns the backslashes that some Windows programs write into slashes. In the code pages of Japan
// and China, the byte of a backslash is also the second half of many characters, and there it parts nothing.
func slashed(name string) string {
	if utf8.ValidString(name) {
		return strings.ReplaceAll(name, `\`, "/")
	}
	mended := []byte(name)
	for i, b := range mended {
		switch {
		case b != '\\':
		case i > 0 && name[i-1] >= utf8.RuneSelf:
			mended[i] = '_'
		default:
			mended[i] = '/'
		}
	}
	return string(mended)
}

// cleanPath decodes a path in a zip. It drops each "..", so that no file lands in another student's place.
func cleanPath(name string) string {
	var parts []string
	for part := range strings.SplitSeq(name, "/") {
		if part != "" && part != "." && part != ".." {
			parts = append(parts, text.DecodeName(part))
		}
	}
	return strings.Join(parts, "/")
}

// filesAmong leaves out the folders and the litter of a zip.
func filesAmong(entries []entry) []entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool {
		return e.open == nil || slices.ContainsFunc(strings.Split(e.path, "/"), isLitter)
	})
}
