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

// describe has a line for each submission.
func describe(t *testing.T, export string) string {
	t.Helper()
	all, err := Each(export, nil)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, s := range all {
		fmt.Fprintf(&text, "\n%s|%s|", s.Student, s.ID)
		files, err := s.Files()
		for _, file := range files {
			fmt.Fprintf(&text, " %s=%s", file.Name, file.Text)
		}
		if err != nil {
			text.WriteString(err.Error())
		}
	}
	return text.String()
}

func TestExports(t *testing.T) {
	deep := zipped(t, "a.zip", zipped(t, "b.zip", zipped(t, "c.zip", zipped(t, "hw.pl", "x"))))
	for name, c := range map[string]struct{ export, want string }{
		"Moodle": {zipped(t,
			"Ann Example_1_assignsubmission_file_/HW.PL", "a",
			"Ann Example_1_assignsubmission_file_/notes.txt", "prose",
			"Ann Example_1_assignsubmission_onlinetext_/onlinetext.html", "<p>",
			"Bo Sample_2_assignsubmission_file/hw.zip",
			zipped(t, "hw/hw.pl.txt", "b", "__MACOSX/hw/._hw.pl", "junk", `hw\lib\u.pro`, "c"),
			"Cy Dummy_3_assignsubmission_file_hw.pl", "d",
			"Di Mock_4_assignsubmission_file_/essay.pdf", "%PDF",
			"Ed Fake_5_assignsubmission_file_/../Ann Example_1_assignsubmission_file_/HW.PL", "e",
			"Fay Void_6_assignsubmission_file_/", "",
			"Zoe\u0308 Test_7_assignsubmission_file_/hw.txt", "f",
			"Zo\x89 Trial_8_assignsubmission_file_/hw", "g",
			"__MACOSX/._x", "junk", ".DS_Store", "junk"), `
Ann Example|1| HW.PL=a
Bo Sample|2| hw.zip/hw/hw.pl.txt=b hw.zip/hw/lib/u.pro=c
Cy Dummy|3| hw.pl=d
Di Mock|4|there is no Prolog file, only essay.pdf
Ed Fake|5| Ann Example_1_assignsubmission_file_/HW.PL=e
Fay Void|6|the submission is empty
Zoë Test|7| hw.txt=f
Zoë Trial|8| hw=g`},
		"Canvas, packed again": {zipped(t,
			"submissions/anon_x7Yz2_99_hw.pl", "a",
			"submissions/exampleann_11_501_hw_1_2_a.pl", "b",
			"submissions/exampleann_11_502_util-1.pl", "c",
			"submissions/mockdi_13_text.html", "<p>",
			"submissions/samplebo_LATE_12_503_hw.pl", "d"), `
anon|x7Yz2| hw.pl=a
exampleann|11| hw_1_2_a.pl=b util-1.pl=c
mockdi|13|there is no Prolog file, only text.html
samplebo|12| hw.pl=d`},
		"plain": {zipped(t, "ann.pl", "a", "bo/hw.pl", "b", "cy.zip", "not a zip", "di.zip", deep,
			"ed.zip", zipped(t, "big.pl", strings.Repeat(" ", MaxFileSize+1))), `
ann|| ann.pl=a
bo|| hw.pl=b
cy||cannot read cy.zip: zip: not a valid zip file
di||di.zip/a.zip/b.zip/c.zip: zips are nested more than the limit of 3 deep
ed||ed.zip/big.pl is larger than the limit of 16 MB`},
	} {
		if got := describe(t, saved(t, "export.zip", c.export)); got != c.want {
			t.Errorf("%s: got%s\nwant%s", name, got, c.want)
		}
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	folder := filepath.Dir(saved(t, "hw.pl", "a"))
	if err := os.Symlink(saved(t, "solution.pl", "b"), filepath.Join(folder, "link.pl")); err != nil {
		t.Skip(err)
	}
	if files, err := One(folder).Files(); err != nil || len(files) != 1 || files[0].Name != "hw.pl" {
		t.Errorf("got %q, %v", files, err)
	}
}

func TestFind(t *testing.T) {
	files := []File{{Name: "a/util.pl"}, {Name: "b/main.pl"}, {Name: "b/Util.PL"}, {Name: "facts-1.pl.txt"}}
	for name, want := range map[string]int{"util": 2, "../a/util.pl": 0, `C:\Users\me\main.pl`: 1, "facts": 3, "other": -1} {
		if got := Find(files, name, "b/main.pl"); got != want {
			t.Errorf("%s is file %d, want %d", name, got, want)
		}
	}
}
