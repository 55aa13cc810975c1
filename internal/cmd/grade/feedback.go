package grade

import (
	"cmp"
	"fmt"
	"strings"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/cmd/grade/outbox"
	"chessprolog/internal/text"
)

const hiddenNotice = "the details of this test are hidden"

// writeFeedback writes a file for each sheet, or for each member of its group.
func writeFeedback(to outputs, sheets []sheet) error {
	var files []outbox.File
	taken := map[string]int{}
	for i, s := range sheets {
		for _, who := range to.readersOf(i, s.Identity) {
			stem := feedbackStem(who)
			name := stem + ".txt"
			for taken[strings.ToLower(name)] > 0 {
				taken[strings.ToLower(stem+".txt")]++
				name = fmt.Sprintf("%s-%d.txt", stem, taken[strings.ToLower(stem+".txt")])
			}
			taken[strings.ToLower(name)]++
			files = append(files, outbox.File{Name: name, Text: s.feedback()})
		}
	}
	notes, err := to.feedback.Write(files)
	for _, note := range notes {
		warn(note)
	}
	return err
}

// readersOf returns those who get the feedback on the class's ith submission.
// Moodle takes feedback for participants only, and only its worksheet says who they are.
func (to outputs) readersOf(i int, author intake.Identity) []intake.Identity {
	if to.book == nil || to.book.Site() != intake.Moodle {
		return []intake.Identity{author}
	}
	participants := to.book.Students(i)
	if participants == nil {
		return []intake.Identity{{Student: author.Student}} // its number could send it to somebody else
	}
	return participants
}

// feedbackStem names a file so that the student's site takes it in a bulk upload.
// Moodle and Canvas split the name at each _, and look for their numbers among the parts.
func feedbackStem(who intake.Identity) string {
	name := safeName(who.Student)
	switch {
	case who.Site == intake.Moodle && who.ID != "":
		return strings.ReplaceAll(name, "_", " ") + "_" + who.ID + "_assignsubmission_file_feedback"
	case who.Site == intake.Canvas && who.Attachment != "":
		name = strings.ReplaceAll(name, "_", "")
		if strings.Trim(name, "0123456789") == "" {
			name = "student" + name
		}
		return name + "_" + who.ID + "_" + who.Attachment + "_feedback"
	case who.ID != "" && who.ID != who.Student:
		return name + "_" + safeName(who.ID)
	}
	return name
}

// safeName makes a name one that every system takes for a file's, and none hides.
func safeName(name string) string {
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, text.Printable(name))
	const longest = 100 // bytes
	name = strings.TrimLeft(name, ".~ ")
	name = strings.ToValidUTF8(name[:min(len(name), longest)], "")
	if name == "" {
		return "submission"
	}
	return name
}

// heldNotice tells a student that there is no mark yet. It gives the cause only if that lies in the
// files themselves, since any other may tell of the tests.
func (s sheet) heldNotice() string {
	notice := "This submission has no mark yet. Your teacher needs to look at it.\n"
	work, hold := s.Read()
	hold = cmp.Or(hold, work.Unread)
	if hold != nil {
		notice += "Not all of it could be read: " + text.Printable(hold.Cause) + ".\n"
	}
	return notice
}

// feedback is all that the student is to read.
func (s sheet) feedback() string {
	if s.hold != nil {
		return text.Printable(cmp.Or(s.Student, s.ID)) + ": " + held + "\n\n" + s.heldNotice()
	}
	var said strings.Builder
	fmt.Fprintf(&said, "%s: %s\n", cmp.Or(s.Student, s.ID), s.score())
	if loading := s.loading(); loading != "" {
		said.WriteString("\n" + loading)
	}
	roomy := true
	for _, r := range s.rows {
		if !r.counts() {
			continue
		}
		reasons := r.feedback()
		if roomy || reasons != "" {
			said.WriteString("\n")
		}
		verdict := r.Verdict
		if r.Hidden && verdict != pass {
			verdict = "failed" // a choice among the verdicts would let a submission signal what it was asked
		}
		fmt.Fprintf(&said, "%s: %s, %s of %s\n", text.Printable(r.label), verdict, points(r.earned()), points(r.Points))
		for line := range strings.Lines(reasons) {
			said.WriteString("    " + line)
		}
		roomy = reasons != ""
	}
	return text.PrintableLines(said.String() + s.counterexamples())
}

// loading tells what went wrong while the submission was loaded.
func (s sheet) loading() string {
	var text strings.Builder
	for _, f := range s.faults {
		if f.Rendered == "" {
			f.Rendered = f.String()
		}
		text.WriteString(f.Rendered + "\n")
	}
	return text.String()
}

// feedback is what the student may know of a test, in lines.
func (r row) feedback() string {
	var text strings.Builder
	switch {
	case r.Hidden && r.Verdict == pass:
		return ""
	case r.Hidden:
		return hiddenNotice + "\n"
	case r.Verdict == pass:
	case r.Goal == "":
		return r.summary + "\n"
	case !r.IsRestated:
		text.WriteString(r.Detail + "\n")
	}
	text.WriteString(r.Account())
	return text.String()
}
