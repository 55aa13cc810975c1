package host

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"chessprolog/internal/engine/machine"
)

var updateBuiltIn = flag.Bool("update-built-in", false, "rewrite internal/testing/shield/built_in.txt")

// TestBuiltInList asks SWI-Prolog which of our predicates it has built in, since a submission cannot replace those in a test.
func TestBuiltInList(t *testing.T) {
	const file, query = "../testing/shield/built_in.txt", `forall(current_predicate(system:N/A), format("~w/~w~n", [N,A]))`
	out, err := exec.Command("swipl", "-q", "-g", query, "-t", "halt").Output()
	if err != nil {
		t.Skip("swipl:", err)
	}
	theirs := strings.Fields(string(out))
	want := "# Our predicates that SWI-Prolog has built in. Made by: go test ./internal/host -run BuiltInList -update-built-in\n"
	for _, p := range New(Options{}).m.LibraryProcs() {
		if word := fmt.Sprintf("%s/%d", p.Name, p.Arity); !p.Traits.Has(machine.ISO) && slices.Contains(theirs, word) {
			want += word + "\n"
		}
	}
	if *updateBuiltIn {
		err = os.WriteFile(file, []byte(want), 0o644)
	}
	got, _ := os.ReadFile(file)
	if err != nil || strings.ReplaceAll(string(got), "\r", "") != want {
		t.Errorf("%s is out of date (%v); run go test ./internal/host -run BuiltInList -update-built-in", file, err)
	}
}
