package main

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
)

// TestMarks grades the small classes in testdata/marks. The comment of each has pairs of lines:
//
//	grade: --each class tests.pl
//	want: ann=2 bo=held
//
// Each name is part of just one row. `want: stop` means status 2 and no marks. NAME.zip is made of the folder NAME.
func TestMarks(t *testing.T) {
	classes, _ := filepath.Glob("testdata/marks/*.txtar")
	run := regexp.MustCompile(`(?m)^grade: (.+)\nwant: (.+)$`)
	for _, class := range classes {
		t.Run(strings.TrimSuffix(filepath.Base(class), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, dir := txtar.Parse([]byte(readFile(t, class))), t.TempDir()
			for _, f := range archive.Files {
				writeFile(t, filepath.Join(dir, f.Name), string(f.Data))
			}
			runs := run.FindAllStringSubmatch(string(archive.Comment), -1)
			if runs == nil {
				t.Fatal("it has nothing to grade")
			}
			for _, pair := range runs {
				args := strings.Fields(pair[1])
				for _, arg := range args {
					if folder, ok := strings.CutSuffix(arg, ".zip"); ok {
						zipFolder(t, archive, folder, filepath.Join(dir, arg))
					}
				}
				checkMarks(t, dir, args, pair[2])
			}
		})
	}
}

func zipFolder(t *testing.T, archive *txtar.Archive, folder, path string) {
	files := fstest.MapFS{}
	for _, f := range archive.Files {
		if strings.HasPrefix(f.Name, folder+"/") {
			files[f.Name] = &fstest.MapFile{Data: f.Data}
		}
	}
	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	for _, err := range []error{w.AddFS(files), w.Close(), os.WriteFile(path, zipped.Bytes(), fs.ModePerm)} {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func checkMarks(t *testing.T, dir string, args []string, want string) {
	out, complaints, status := execute(t, dir, "", "chessprolog", append([]string{"grade", "--format", "totals"}, args...)...)
	rows, _ := csv.NewReader(strings.NewReader(strings.TrimPrefix(out, "\uFEFF"))).ReadAll()
	wanted, wantedStatus := strings.Fields(want), 0
	switch {
	case want == "stop":
		wanted, wantedStatus = nil, 2
	case strings.Contains(want, "=held"):
		wantedStatus = 1
	}
	agrees := status == wantedStatus && max(len(rows)-1, 0) == len(wanted)
	for _, word := range wanted {
		name, mark, _ := strings.Cut(word, "=")
		var marks []string
		for _, row := range rows[min(1, len(rows)):] {
			const submission, points = 0, 3
			if strings.Contains(strings.ToLower(row[submission]), name) {
				marks = append(marks, row[points])
			}
		}
		agrees = agrees && len(marks) == 1 && marks[0] == mark
	}
	if !agrees {
		t.Errorf("grade %s\nwant %s, but the status is %d:\n%s%s", strings.Join(args, " "), want, status, out, complaints)
	}
}
