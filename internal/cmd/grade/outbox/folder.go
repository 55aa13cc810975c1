package outbox

import (
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chessprolog/internal/text"
)

// The ledger lists what has been written to a folder: after its heading, a line with a checksum (FNV-1a) and
// the name of each file. Moodle and Canvas pass over it when the folder is zipped and uploaded.
const (
	ledgerName    = ".chessprolog-feedback"
	ledgerHeading = "chessprolog feedback 1"
)

// Folder is a folder of feedback. It replaces a file only if it wrote it, and nobody has changed it since.
type Folder struct {
	path    string
	written map[record]bool
}

type record struct{ name, sum string }

func recordOf(name string, data []byte) record {
	sum := fnv.New64a()
	sum.Write(data)
	return record{name, fmt.Sprintf("%016x", sum.Sum64())}
}

// File is a text to be written under a name.
type File struct{ Name, Text string }

// OpenFolder makes a folder if need be, and reads its ledger.
func OpenFolder(path string) (*Folder, error) {
	err := os.MkdirAll(path, 0o777)
	if err != nil {
		return nil, failure(path, err)
	}
	f := &Folder{path: path, written: map[record]bool{}}
	data, _ := os.ReadFile(f.ledger()) // without one, every file is somebody else's
	for line := range strings.Lines(text.Decode(data)) {
		line = strings.TrimRight(line, "\r\n")
		sum, name, _ := strings.Cut(line, " ")
		if line != ledgerHeading {
			f.written[record{name, sum}] = true
		}
	}
	return f, Check(f.ledger())
}

func (f *Folder) ledger() string { return filepath.Join(f.path, ledgerName) }

// Write writes the files. Where a name is taken by somebody else's file, the text goes beside it, as
// NAME.new.txt. It returns a note on each such file.
func (f *Folder) Write(files []File) (notes []string, err error) {
	var planned []File
	for _, file := range files {
		name := file.Name
		if !f.mayReplace(name, file.Text) && f.written[recordOf(name, []byte(file.Text))] {
			notes = append(notes, filepath.Join(f.path, name)+" is kept, since it has been edited; its feedback is as before")
			continue
		}
		for n := 1; !f.mayReplace(name, file.Text); n++ {
			name = beside(file.Name, n)
		}
		if name != file.Name {
			notes = append(notes, fmt.Sprintf("%s is kept, since grade did not write it as it is; the new feedback is in %s",
				filepath.Join(f.path, file.Name), name))
		}
		planned = append(planned, File{name, file.Text})
	}

	// The ledger first gains the new texts and only then loses the old, so that it is true whenever the run ends.
	latest := map[string]record{}
	for _, file := range planned {
		latest[file.Name] = recordOf(file.Name, []byte(file.Text))
		f.written[latest[file.Name]] = true
	}
	err = f.saveLedger()
	if err != nil {
		return nil, err
	}
	for _, file := range planned {
		failed := Replace(filepath.Join(f.path, file.Name), []byte(file.Text))
		if failed != nil {
			err = errors.Join(err, failed)
			delete(latest, file.Name)
		}
	}
	maps.DeleteFunc(f.written, func(r record, _ bool) bool {
		now, isRewritten := latest[r.name]
		return isRewritten && now != r
	})
	return notes, errors.Join(err, f.saveLedger())
}

// mayReplace reports whether writing a text under a name would lose nothing.
func (f *Folder) mayReplace(name, with string) bool {
	path := filepath.Join(f.path, name)
	info, err := os.Lstat(path)
	if err != nil {
		return true // if the cause is not that it is missing, writing will tell
	}
	if !info.Mode().IsRegular() {
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && (string(data) == with || f.written[recordOf(name, data)])
}

func beside(name string, n int) string {
	extension := filepath.Ext(name)
	if n == 1 {
		return strings.TrimSuffix(name, extension) + ".new" + extension
	}
	return fmt.Sprintf("%s.new%d%s", strings.TrimSuffix(name, extension), n, extension)
}

func (f *Folder) saveLedger() error {
	var lines []string
	for r := range f.written {
		lines = append(lines, r.sum+" "+r.name+"\n")
	}
	slices.Sort(lines)
	return Replace(f.ledger(), []byte(ledgerHeading+"\n"+strings.Join(lines, "")))
}
