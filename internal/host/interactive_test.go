package host

import (
	"strings"
	"testing"
)

func TestComplete(t *testing.T) {
	s := newSession(t, Options{}, ":- module(shapes, [shape_area/2]).\nshape_area(_, 1).\nshape_helper.\n")
	expect := func(prefix, want string) {
		t.Helper()
		if got := strings.Join(s.Complete(prefix), " "); got != want {
			t.Errorf("%s completes to %q, want %q", prefix, got, want)
		}
	}
	expect("shape", "shape_area shapes:")
	expect("shapes:shape", "shapes:shape_area shapes:shape_helper")
	expect("lists:numl", "lists:numlist")
	expect("nowhere:numl", "")
	expect("clpfd:all_dis", "clpfd:all_distinct")
	expect("all_dis", "")
	s.run("use_module(library(clpfd))")
	expect("all_dis", "all_distinct")
}
