package system

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestExpand(t *testing.T) {
	t.Chdir(t.TempDir())
	inFolder := filepath.Join("week[1]", "c.pl")
	if err := os.Mkdir("week[1]", 0o755); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a.pl", "b.PL", "notes.txt", inFolder} {
		if err := os.WriteFile(name, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got := expand([]string{"*.pl", "week[1]/?.pl", "*.none", "-q", "*", "-g", "X is 2*3"})
	if want := []string{"a.pl", "b.PL", inFolder, "*.none", "-q", "*", "-g", "X is 2*3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestClosedPipe(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	reader.Close()
	if _, err = writer.WriteString("lost"); !ClosedPipe(fmt.Errorf("wrapped: %w", err)) {
		t.Errorf("%v is not taken for a closed pipe", err)
	}
	if ClosedPipe(os.ErrPermission) || ClosedPipe(nil) {
		t.Error("another error is taken for a closed pipe")
	}
}
