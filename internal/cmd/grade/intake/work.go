package intake

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"chessprolog/internal/text"
)

// File is a file that has been read.
type File struct {
	Name string // in a submission, its path from the student's folder, with slashes
	Text []byte // as it was saved, and not yet decoded
}

// Work is the files of a submission, as the student had them: each zip is unpacked where it lies,
// and neither a site's prefix nor a folder around all the files is part of a name.
type Work struct {
	Programs []File // the Prolog files; there is at least one
	Data     []File // the other text files, which a program may open or load by name

	// Unread is set if something that may be work was passed over. Reading it could not raise
	// full marks, so those stand; any other mark is held.
	Unread *Hold
}

// Hold is the reason that a submission has no mark, and what the teacher can do about it.
type Hold struct{ Cause, Cure string }

func (h *Hold) Error() string { return h.Cause + "; " + h.Cure }

const (
	holdsClass = "it is an export with several students' work"

	saveAsProlog = "save the Prolog in it as a .pl file in its place, or mark it by hand"
	askAgain     = "ask the student to hand it in again"
	keepWhatRuns = "keep only the files that the tests need"
	keepOne      = "keep the one that counts"
)

// Read reads the submission. It returns a hold if there is nothing to mark.
func (s Submission) Read() (Work, *Hold) {
	last, earlier, hold := s.attempts()
	if hold != nil {
		return Work{}, hold
	}
	work, hold := s.readAttempt(last)
	if hold != nil && earlier != nil {
		return Work{}, &Hold{"in the last attempt, " + hold.Cause, hold.Cure + ", or remove that attempt"}
	}
	if hold != nil || work.Unread != nil {
		return work, hold
	}
	// A student may hand in one file after another, and mean them to add up.
	for _, attempt := range earlier {
		before, _ := s.readAttempt(attempt) // what cannot be read there has been replaced
		for _, file := range before.Programs {
			isReplaced := slices.ContainsFunc(work.Programs, func(later File) bool { return replaces(later.Name, file.Name) })
			if !isReplaced {
				work.Unread = &Hold{
					file.Name + " is only in an earlier attempt",
					"copy it into the last attempt if it counts, or else remove the earlier attempt",
				}
			}
		}
	}
	return work, nil
}

// attempts sorts out the parts, which stand latest first.
func (s Submission) attempts() (last []part, earlier [][]part, hold *Hold) {
	for _, p := range s.parts {
		first := s.parts[0]
		switch {
		case p.attempt == first.attempt:
			last = append(last, p)
		case p.when.IsZero() || p.when.Equal(first.when):
			cause := fmt.Sprintf("it is not clear which attempt is the later, %q or %q", first.attempt, p.attempt)
			return nil, nil, &Hold{cause, keepOne}
		default:
			earlier = append(earlier, []part{p})
		}
	}
	return last, earlier, nil
}

func (s Submission) readAttempt(parts []part) (Work, *Hold) {
	r := reader{left: MaxSubmissionSize}
	for _, p := range parts {
		entries, err := p.entries()
		if err != nil {
			return Work{}, &Hold{"its folder cannot be read: " + causeOf(err).Error(), "check its permissions"}
		}
		r.add(entries, 0)
	}
	switch {
	case r.stop != nil:
		return Work{}, r.stop
	case s.Site == "" && !s.chosen && isExport(r.seen):
		return Work{}, &Hold{holdsClass, "give it to --each"}
	}
	return r.sortOut(s.chosen)
}

func (p part) entries() ([]entry, error) {
	if !p.isFolder() {
		return []entry{{cmp.Or(p.given, p.name), p.file.open, p.typed}}, nil
	}
	entries, err := p.list()
	for i := range entries {
		entries[i].typed = p.typed
	}
	return entries, err
}

// isExport reports whether paths have a site's names for several students in them.
func isExport(paths []string) bool {
	var e export
	seen := map[string]bool{}
	for _, p := range paths {
		for name := range strings.SplitSeq(p, "/") {
			if !seen[name] {
				e.tops = append(e.tops, top{name: name, file: closedEntry(name, "only the name matters")})
			}
			seen[name] = true
		}
	}
	_, claims, _ := recognise(e)
	students := map[string]bool{}
	for _, c := range claims {
		if c != nil && !c.sitesOwn {
			students[c.key] = true
		}
	}
	return len(students) > 1 || seen[gradescopeIndex]
}

// reader gathers the files of one attempt.
type reader struct {
	files     []File
	seen      []string // the path of every file, read or not
	documents []string // files that are no text
	unread    *Hold    // for the first that may be work and could not be read
	stop      *Hold    // set once the submission is past a limit
	left      int      // bytes
}

// add takes entries, with the contents of each zip in its place.
func (r *reader) add(entries []entry, depth int) {
	for _, e := range entries {
		if len(r.seen) == MaxEntries {
			r.stop = &Hold{fmt.Sprintf("it has more than the limit of %d files", MaxEntries), keepWhatRuns}
		}
		if r.stop != nil {
			return
		}
		r.seen = append(r.seen, e.path)
		switch {
		case isZip(e.path):
			r.addZip(e, depth)
		case isArchive(e.path):
			r.passOver(e.path+" is not a zip, and no other archive can be read", "unpack it in its place")
		case isDocument(e.path):
			r.documents = append(r.documents, e.path)
		default:
			r.addFile(e)
		}
	}
}

func (r *reader) passOver(cause, cure string) { r.unread = cmp.Or(r.unread, &Hold{cause, cure}) }

// take reads a file, and reports whether it could.
func (r *reader) take(e entry, limit int) ([]byte, bool) {
	data, fits, err := e.read(min(limit, r.left))
	r.left -= len(data)
	switch {
	case r.left < 0:
		r.stop = &Hold{fmt.Sprintf("it is larger than the limit of %d MB", MaxSubmissionSize>>20), keepWhatRuns}
	case errors.Is(err, fs.ErrNotExist):
		r.passOver("there is no "+e.path, "check its name")
	case err != nil:
		r.passOver(fmt.Sprintf("cannot read %s: %v", e.path, causeOf(err)), "put a plain copy in its place")
	case !fits:
		r.passOver(fmt.Sprintf("%s is larger than the limit of %d MB", e.path, limit>>20), keepWhatRuns)
	}
	return data, fits && err == nil
}

func (r *reader) addZip(e entry, depth int) {
	if depth == MaxNesting {
		r.passOver(fmt.Sprintf("%s is in zips that are nested more than %d deep", e.path, MaxNesting), "unpack them")
		return
	}
	data, ok := r.take(e, MaxSubmissionSize)
	if !ok {
		return
	}
	inside, err := zipEntries(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		r.passOver(e.path+" is damaged, or is no zip", "unpack it in its place if you can, or "+askAgain)
		return
	}
	inside = filesAmong(inside)
	for i := range inside {
		inside[i].path = path.Join(path.Dir(e.path), inside[i].path)
	}
	r.add(inside, depth+1)
}

func (r *reader) addFile(e entry) {
	data, ok := r.take(e, MaxFileSize)
	if !ok {
		return
	}
	format := formatOf(data)
	switch {
	case e.typed && showsClauses(data):
		r.passOver("Prolog was typed into the site, and is in "+e.path, saveAsProlog)
	case e.typed:
		r.documents = append(r.documents, e.path)
	case format == "":
		r.files = append(r.files, File{e.path, data})
	case IsProlog(e.path) || !isReadme(e.path) && showsClauses(data):
		r.passOver(e.path+" is "+format+", and not plain text", saveAsProlog)
	default:
		r.documents = append(r.documents, e.path)
	}
}

// sortOut tells the programs from the data, and finds what may be work and is neither.
func (r *reader) sortOut(chosen bool) (Work, *Hold) {
	files, hold := withoutCopies(withoutWrapper(r.files))
	if hold != nil {
		return Work{}, hold
	}
	isProgram := func(f File) bool { return chosen || IsProlog(f.Name) }
	if !slices.ContainsFunc(files, isProgram) {
		isProgram = isPlainProgram
	}
	work := Work{Unread: r.unread}
	for _, f := range files {
		if isProgram(f) {
			work.Programs = append(work.Programs, f)
		} else {
			work.Data = append(work.Data, f)
		}
	}
	work.Unread = cmp.Or(work.Unread, work.passedOver())
	if work.Programs == nil {
		return Work{}, cmp.Or(work.Unread, r.noProgram())
	}
	if i := slices.IndexFunc(work.Programs, isMisencoded); i >= 0 {
		work.Unread = cmp.Or(work.Unread, &Hold{work.Programs[i].Name + " is not UTF-8", text.SaveAsUTF8})
	}
	isWritten := slices.ContainsFunc(work.Programs, func(f File) bool { return showsClauses(f.Text) })
	attached := slices.IndexFunc(r.documents, isDocument)
	if !isWritten && attached >= 0 {
		cause := "its Prolog files have no clause, and " + r.documents[attached] + " cannot be read"
		work.Unread = cmp.Or(work.Unread, &Hold{cause, saveAsProlog})
	}
	return work, nil
}

// isPlainProgram reports whether a file such as hw.txt or hw is the program, where none is named as Prolog.
func isPlainProgram(f File) bool {
	isPlain := extensionOf(f.Name) == ".txt" || extensionOf(f.Name) == ""
	return isPlain && !isReadme(f.Name) && showsClauses(f.Text)
}

// passedOver looks for a file that has clauses in it, and that is neither loaded nor named by a program.
func (w Work) passedOver() *Hold {
	for _, f := range w.Data {
		isAside := isReadme(f.Name) || slices.Contains([]string{".plt", ".md", ".yml", ".tex"}, extensionOf(f.Name))
		if !isAside && showsClauses(f.Text) && !w.names(f) {
			return &Hold{
				f.Name + " looks like Prolog, but is not named so and was passed over",
				"if it is the work, give it a name that ends in .pl, and otherwise remove it",
			}
		}
	}
	return nil
}

// names reports whether a program has the name of a file in quotes.
func (w Work) names(file File) bool {
	name := path.Base(file.Name)
	return slices.ContainsFunc(w.Programs, func(program File) bool {
		source := text.Decode(program.Text)
		return strings.Contains(source, name+`'`) || strings.Contains(source, name+`"`)
	})
}

func (r *reader) noProgram() *Hold {
	names := slices.DeleteFunc(slices.Clone(r.seen), isZip)
	if len(names) == 0 {
		return &Hold{"it has no file", "look on the site for the work, or " + askAgain}
	}
	return &Hold{"it has no Prolog file, only " + some(names), saveAsProlog}
}

// withoutWrapper takes off the folders that all the files are in.
func withoutWrapper(files []File) []File {
	if files == nil {
		return nil
	}
	var names []string
	for _, f := range files {
		names = append(names, f.Name)
	}
	wrapper := sharedStart(names, '/')
	for i := range files {
		files[i].Name = strings.TrimPrefix(files[i].Name, wrapper)
	}
	return files
}

// withoutCopies keeps one file for each path. A student who hands in hw.pl and also a zip of it has two.
func withoutCopies(files []File) ([]File, *Hold) {
	slices.SortStableFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	files = slices.CompactFunc(files, func(a, b File) bool { return a.Name == b.Name && bytes.Equal(a.Text, b.Text) })
	for i := 1; i < len(files); i++ {
		if files[i].Name == files[i-1].Name {
			return nil, &Hold{"it has two versions of " + files[i].Name, keepOne}
		}
	}
	return files, nil
}
