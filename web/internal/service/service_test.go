package service

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// page stands in for the page: it sends requests, and reads events.
type page struct {
	*testing.T
	service *Service
	events  chan string
}

// heard is an event with its boards as text.
type heard struct {
	Type, Text, Error, Diagnosis string
	Equations                    []string
	Boards, Value                json.RawMessage
}

func open(t *testing.T, program string) *page {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("main.pl", []byte(program), 0o644); err != nil {
		t.Fatal(err)
	}
	p := &page{T: t, events: make(chan string, 1000)}
	p.service = New(Libraries("", ""), func(event string) { p.events <- event })
	return p
}

func (p *page) send(op, text string) {
	request, _ := json.Marshal(Request{Op: op, Text: text, Load: []string{"main.pl"}, Count: 1})
	p.service.Handle(string(request))
}

// await returns the next event of a type.
func (p *page) await(wanted string) heard {
	p.Helper()
	for {
		var e heard
		select {
		case text := <-p.events:
			if err := json.Unmarshal([]byte(text), &e); err != nil || e.Type == "done" && wanted != "done" {
				p.Fatalf("got %s and %v before a %s", text, err, wanted)
			}
		case <-time.After(time.Minute):
			p.Fatalf("no %s came", wanted)
		}
		if e.Type == wanted {
			return e
		}
	}
}

func (p *page) first(goal string) heard {
	p.Helper()
	p.send("ask", goal)
	answer := p.await("answer")
	p.send("stop", "")
	p.await("done")
	return answer
}

func TestBoardsAreFoundWithTheirSizes(t *testing.T) {
	p := open(t, "corner(N, [[wq,N,N]]).\nsome(_, [[wq,1,1]]).")
	for goal, want := range map[string]string{
		"P = [[wk,2,3]]":                       "8:[[wk 2 3]]",
		"P = [[wk,2,30]]":                      "30:[[wk 2 30]]",
		"some(4, P)":                           "4:[[wq 1 1]]",
		"N = 5, some(N, P)":                    "5:[[wq 1 1]]",
		"P = [[wq,1,1]], some(3, P)":           "3:[[wq 1 1]]",
		"P = [[wq,1,1],[bq,2,2]], nth1(2,P,_)": "8:[[wq 1 1] [bq 2 2]]",
		"findall(P, corner(6, P), All)":        "6:[[wq 6 6]]",
		"X = f([[wk,1,1]], g([[bk,2,2]]))":     "8:[[wk 1 1]]8:[[bk 2 2]]",
		"P = [[wq,1,2],[wq,2,_]|_]":            "8:[[wq 1 2]]",
		"P = [foo,[wk,1,1]]":                   "",
		"P = [[wk,0,1]]":                       "",
		"P = [[xx,1,1]]":                       "",
		"P = [[wk,1,1]|P]":                     "",
		"X = f(X, X)":                          "",
		"P = []":                               "",

		`fen_position("k7/8/8/8/8/8/8/7K w - -", P)`: "8:[[bk 1 1] [wk 8 8]]",
	} {
		var boards []struct {
			Size   int
			Pieces [][]json.RawMessage
		}
		_ = json.Unmarshal(p.first(goal).Boards, &boards) // there may be none
		got := ""
		for _, b := range boards {
			got += strings.ReplaceAll(fmt.Sprintf("%d:%s", b.Size, b.Pieces), `"`, "")
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", goal, got, want)
		}
	}
}

func TestStopKeepsTheDatabase(t *testing.T) {
	p := open(t, "")
	p.send("ask", "assertz(kept(1)), write(begun), repeat, fail")
	p.await("output")
	p.send("stop", "")
	if done := p.await("done"); done.Error != "" {
		t.Error(done.Error)
	}
	if got := fmt.Sprint(p.first("kept(X)").Equations); got != "[X = 1]" {
		t.Error(got)
	}
}

func TestErrorsOfAProgramAreShownWithEachQuery(t *testing.T) {
	p := open(t, "a b.")
	for range 2 {
		p.send("ask", "true")
		if got := p.await("message").Text; !strings.HasPrefix(got, "main.pl:1:") {
			t.Error(got)
		}
		p.await("done")
	}
}

func TestEndlessOutputIsCutOff(t *testing.T) {
	p := open(t, "")
	p.send("ask", "repeat, write('many letters, again and again'), fail")
	p.await("flooded")
	p.send("stop", "")
	p.await("done")
	if len(p.events) > 0 {
		t.Errorf("%d events came after the end", len(p.events))
	}
}

func TestARecordingEndsAtItsLimit(t *testing.T) {
	p := open(t, "loop :- loop.")
	p.send("record", "loop")
	steps := 0
	for full := false; !full; {
		var part struct {
			Steps []step
			Full  bool
		}
		if err := json.Unmarshal(p.await("result").Value, &part); err != nil {
			t.Fatal(err)
		}
		steps, full = steps+len(part.Steps), part.Full
	}
	if done := p.await("done"); steps != maxSteps || done.Error != "" {
		t.Errorf("%d steps and the error %q", steps, done.Error)
	}
}

func TestATimeOutCarriesItsCause(t *testing.T) {
	p := open(t, "loop(X) :- loop(X).")
	p.send("ask", "write(begun), loop(1)")
	p.await("output")
	p.send("timeout", "")
	if done := p.await("done"); done.Error != "" || !strings.Contains(done.Diagnosis, "loop/1") {
		t.Errorf("got the error %q and the diagnosis %q", done.Error, done.Diagnosis)
	}
}

func TestAnErrorDoesNotShowThePagesOwnQuery(t *testing.T) {
	p := open(t, "")
	p.send("solve", "_Hidden = 1, nope")
	if got := p.await("done").Error; got != "error: unknown procedure nope/0" {
		t.Error(got)
	}
}
