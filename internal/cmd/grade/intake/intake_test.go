package intake

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// zipped packs pairs of a name and a text.
func zipped(t *testing.T, pairs ...string) string {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(pairs); i += 2 {
		file, err := archive.Create(pairs[i])
		if err == nil && pairs[i+1] != "" {
			_, err = file.Write([]byte(pairs[i+1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func saved(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// listing has the notes on an export, and a line for each submission.
func listing(export string) string {
	class, err := Gather([]string{export}, nil, nil)
	if err != nil {
		return strings.TrimPrefix(err.Error(), export+": ")
	}
	var lines []string
	for _, note := range class.Notes {
		lines = append(lines, strings.TrimPrefix(note, export+": "))
	}
	for _, s := range class.Submissions {
		line := s.Student + "|" + s.ID + "|"
		work, hold := s.Read()
		for _, file := range work.Programs {
			line += fmt.Sprintf(" %s=%s", file.Name, bytes.ToValidUTF8(file.Text, []byte("\uFFFD")))
		}
		for _, file := range work.Data {
			line += " +" + file.Name
		}
		if hold != nil {
			line += " held: " + hold.Cause
		}
		if work.Unread != nil {
			line += " unread: " + work.Unread.Cause
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// check zips pairs of a name and a text, and compares the start of the listing with want.
func check(t *testing.T, want string, pairs ...string) {
	t.Helper()
	got := listing(saved(t, "export.zip", zipped(t, pairs...)))
	want = strings.TrimSpace(want)
	start, isStart := strings.CutSuffix(want, "...")
	if got != want && !(isStart && strings.HasPrefix(got, start)) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWorkThatIsNotRead(t *testing.T) {
	deep := zipped(t, "a.zip", zipped(t, "b.zip", zipped(t, "c.zip", zipped(t, "hw.pl", "x"))))
	check(t, `
a plain folder with 18 students
a|| held: a.zip is damaged, or is no zip
b|| held: c.zip is in zips that are nested more than 3 deep
c|| held: big.pl is larger than the limit of 16 MB
d|| held: hw.rar is not a zip, and no other archive can be read
e|| hw.pl=e(1). unread: old.zip is damaged, or is no zip
f|| starter.pl=% here +hw.txt unread: hw.txt looks like Prolog, but is not named so and was passed over
g|| hw.pl=g(1). +README.md +notes.txt
h|| hw.pl=:- ['db.txt']. +db.txt
i|| held: i.pl is rich text (RTF), and not plain text
j|| hw.pl=j
k|| held: it has two versions of hw.pl
l|| hw.pl=% here unread: its Prolog files have no clause, and hw.pdf cannot be read
m|| hw.pl=m(1).
n|| held: it has no file
o|| hw=o(1).
p|| held: it has no Prolog file, only notes.txt
q|| q.pl=% �
r|| r.pl=r('�'). unread: r.pl is not UTF-8`,
		"a.zip", "cut short", "b.zip", deep, "c.zip", zipped(t, "big.pl", strings.Repeat(" ", MaxFileSize+1)),
		"d/hw.rar", "Rar!", "e/hw.pl", "e(1).", "e/old.zip", "cut short",
		"f/starter.pl", "% here", "f/hw.txt", "1. f(X,\n  Y) :- g.",
		"g/hw.pl", "g(1).", "g/notes.txt", "It was hard :-) (really).", "g/README.md", "g(2).",
		"h/hw.pl", ":- ['db.txt'].", "h/db.txt", "h(1).", "i.pl", `{\rtf1 i(1).}`,
		"j/hw.pl", "j", "j/hw.zip", zipped(t, "hw.pl", "j"), "k/hw.pl", "k", "k/hw.zip", zipped(t, "hw.pl", "old"),
		"l/hw.pl", "% here", "l/hw.pdf", "%PDF-", "m/hw.pl", "m(1).", "m/report.pdf", "%PDF-", "m/hw.pl~", "m(0).",
		"n/", "", "o/hw", "o(1).", "p/notes.txt", "Sorry.", "q.pl", "% \xeb", "r.pl", "r('\xeb').")
}

func TestNamesInAnyCodePage(t *testing.T) {
	const shiftJIS = "\x95\x5c" // one character, whose second byte is that of a backslash
	check(t, `
a plain folder with 4 students
Zoë|| hw.pl=a
ann|| ò_.pl=b
bo|| hw.pl=c lib/ë.pl=d
ò_|| hw.pl=e`,
		"Zo\x89/hw.pl", "a", "ann/"+shiftJIS+".pl", "b", `bo\hw.pl`, "c", "bo\\lib\\\x89.pl", "d", shiftJIS+"/hw.pl", "e")
}

func TestAFolderAroundTheClass(t *testing.T) {
	check(t, "a plain folder with 2 students...", "Lab 1/ann.pl", "a", "Lab 1/bo.pl", "", "__MACOSX/Lab 1/._bo.pl", "x")
	check(t, "a plain folder with 1 student\nif ann holds the whole class...", "x/ann/a.pl", "a(1).", "x/ann/b.pl", "b(1).")
	check(t, "its only entry, y, may be one student's work or a whole class...", "x/y/a.pl", "a(1).", "x/y/b.pl", "a(2).")
	check(t, "a Moodle export with 1 student...", "x/y/Ann_1_assignsubmission_file/hw.pl", "a")
}

func TestADownloadThatIsCutShort(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	file, err := archive.CreateHeader(&zip.FileHeader{Name: "ann.zip", Method: zip.Store})
	if err == nil {
		_, err = file.Write([]byte(zipped(t, "hw.pl", "a")))
	}
	if err != nil || archive.Flush() != nil { // and it is never closed
		t.Fatal(err)
	}
	if got := listing(saved(t, "export.zip", data.String())); !strings.Contains(got, "download it again") {
		t.Errorf("got %s", got)
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	folder := filepath.Dir(saved(t, "hw.pl", "a"))
	if err := os.Symlink(saved(t, "solution.pl", "b"), filepath.Join(folder, "link.pl")); err != nil {
		t.Skip(err)
	}
	work, hold := One(folder).Read()
	if hold != nil || len(work.Programs) != 1 || work.Unread == nil {
		t.Errorf("got %v, %v", work, hold)
	}
}
