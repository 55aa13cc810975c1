package intake

import (
	"strings"
	"testing"
)

func TestMoodle(t *testing.T) {
	check(t, `
a Moodle export with 8 students
not named as Moodle does, so each has a row of its own: late.pl
. Mono|9| hw.pl=m
Ann Example|1| HW.PL=a
Bo Sample|2| hw.pl.txt=b lib/u.pro=c
Cy Dummy|3| hw.pl=d
Default group|| hw.pl=g
Di Mock|4| held: Prolog was typed into the site, and is in onlinetext.html
Ed Fake|5| HW.PL=e
Zoë Test|7| hw.txt=f(1).
late|| late.pl=l`,
		"Ann Example_1_assignsubmission_file_/HW.PL", "a",
		"Ann Example_1_assignsubmission_onlinetext_/onlinetext.html", "<p>Sorry (late).</p>",
		"Bo Sample_2_assignsubmission_file/hw.zip",
		zipped(t, "hw/hw.pl.txt", "b", "__MACOSX/hw/._hw.pl", "junk", `hw\lib\u.pro`, "c"),
		"Cy Dummy_3_assignsubmission_file_hw.pl", "d",
		"Di Mock_4_assignsubmission_onlinetext/onlinetext.html", "<p>p(X)&nbsp;:- q.</p>",
		"Ed Fake_5_assignsubmission_file_/../Ann Example_1_assignsubmission_file_/HW.PL", "e",
		"Zoe\u0308 Test_7_assignsubmission_file_/hw.txt", "f(1).",
		". Mono_9_assignsubmission_file/hw.pl", "m",
		"Default group_assignsubmission_file/hw.pl", "g",
		"late.pl", "l", "__MACOSX/._x", "junk", ".DS_Store", "junk")
}

func TestCanvas(t *testing.T) {
	check(t, `
a Canvas export with 7 students
exampleann|11| hw_1_2_a.pl=b util-1.pl=c
fakeed|14| 20261005_hw.pl=e
mockdi|13| held: it has no Prolog file, only text.html
samplebo|12| hw.pl=d
team_1|15| hw.pl=f
team_2|16| hw.pl=g
voidfay|17| hw.pl=h`,
		"submissions/exampleann_11_501_hw_1_2_a.pl", "b",
		"submissions/exampleann_11_502_util-1.pl", "c",
		"submissions/mockdi_13_text.html", "<p>",
		"submissions/samplebo_LATE_12_503_hw.pl", "d",
		"submissions/fakeed_14_504_20261005_hw.pl", "e",
		"submissions/team_1_15_505_hw.pl", "f",
		"submissions/team_2_LATE_16_506_hw.pl", "g",
		"submissions/voidfay17_question_9_507_hw.pl", "h")
	check(t, "a Canvas export with 2 students\nteam_1|4411| a.pl=a b.pl=b\nteam_2|4412| a.pl=c",
		"team_1_4411_90001_a.pl", "a", "team_1_4411_90002_b.pl", "b", "team_2_4412_90003_a.pl", "c")
	check(t, "a Canvas export with 2 students\nanon|x7Yz2| hw.pl=a\nanon|y8Ab3| hw.pl=b",
		"anon_x7Yz2_99_hw.pl", "a", "anon_y8Ab3_98_hw.pl", "b")
}

func TestNamesThatOnlyLookLikeCanvas(t *testing.T) {
	for names, want := range map[string]string{
		"lab_1_1001_hw.pl lab_1_1002_hw.pl lab_1_1003_hw.pl":          "a plain folder with 3 students...",
		"lab_1_1001_ann.pl lab_1_1002_bo.pl lab_2_1003_cy.pl":         "a plain folder with 3 students...",
		"a_1_1001_hw.pl a_1_1002_hw.pl b_2_1003_hw.pl b_2_1004_hw.pl": "a plain folder with 4 students...",
		"ann_2026_10_hw.pl bo_2026_11_hw.pl":                          "a plain folder with 2 students...",
		"ann_1_2_hw.pl bo.pl cy.pl":                                   "a plain folder with 3 students...",
		"lab_1_1001_ann.pl lab_1_1002_bo.pl":                          "by Canvas's names, all its files are one...",
		"ann_1_5_a.pl ann_1_6_b.pl bo_2_7_a.pl cy.pl":                 "the names are Canvas's, apart from cy.pl...",
	} {
		var pairs []string
		for name := range strings.FieldsSeq(names) {
			pairs = append(pairs, name, "x")
		}
		check(t, want, pairs...)
	}
}

func TestBlackboard(t *testing.T) {
	check(t, `
a Blackboard export with 4 students
the last of several attempts counts for s_bo, s_cy
Ann Example|s_ann| hw.pl=a two.pl=b
s_bo|s_bo| hw (1).pl=new
s_cy|s_cy| part-2.pl=b unread: part-1.pl is only in an earlier attempt
Di Mock|s_di| held: Prolog was typed into the site, and is in Lab_1_s_di_attempt_2026-10-05-10-30-00.txt`,
		"Lab_1_s_ann_attempt_2026-10-05-10-30-00.txt", "Name: Ann Example (s_ann)\r\nAssignment: Lab_1\r\n",
		"Lab_1_s_ann_attempt_2026-10-05-10-30-00_hw.pl", "a",
		"Lab_1_s_ann_attempt_2026-10-05-10-30-00_two.pl", "b",
		"Lab_1_s_bo_attempt_2026-10-05-10-30-00_hw.pl", "old",
		"Lab_1_s_bo_attempt_2026-10-06-09-00-00_hw (1).pl", "new",
		"Lab_1_s_cy_attempt_2026-10-05-10-30-00_part-1.pl", "a",
		"Lab_1_s_cy_attempt_2026-10-05-10-31-00_part-2.pl", "b",
		"Lab_1_s_di_attempt_2026-10-05-10-30-00.txt", "Name: Di Mock (s_di)\n\nSubmission Field:\np(1).\n")
}

func TestBrightspace(t *testing.T) {
	check(t, `
a Brightspace export with 4 students
the last of several attempts counts for Ann Smith-Example, Bo Sample, Cy Dummy
Ann Smith-Example|1001| hw.pl=new
Bo Sample|1002| hw.pl=new
Cy Dummy|1003| held: it is not clear which attempt is the later, "5 okt. 2026 1030" or "6 okt. 2026 1030"
Di Mock|1004| a - 2026.pl=a b.pl=b`,
		"1001-555 - Ann Smith-Example - Oct 10, 2026 1030 AM/hw.pl", "new",
		"1001-555 - Ann Smith-Example - Oct 5, 2026 1130 PM/hw.pl", "old",
		"1002-555 - Bo Sample- Oct 5, 2026 1230 PM/hw.pl", "old",
		"1002-555 - Bo Sample- Oct 5, 2026 105 PM/hw.pl", "new",
		"1003-555 - Cy Dummy - 5 okt. 2026 1030/hw.pl", "old",
		"1003-555 - Cy Dummy - 6 okt. 2026 1030/hw.pl", "new",
		"1004-555 - Di Mock - 05 October, 2026 1030 AM - a - 2026.pl", "a",
		"1004-555 - Di Mock - 05 October, 2026 1030 AM - b.pl", "b",
		"index.html", "<html>")
}

func TestGradescope(t *testing.T) {
	check(t, `
a Gradescope export with 4 students
Ann O'Example|1001| hw.pl=a
Bo Sample, Cy Dummy|1002| hw.pl=b
Di Mock|1004| held: it has no file`,
		"assignment_9_export/submission_1/hw.pl", "a",
		"assignment_9_export/submission_2/hw.pl", "b",
		"assignment_9_export/submission_metadata.yml", `---
submission_1:
  :submitters:
  - :name: 'Ann O''Example'
    :sid: '1001'
    :email: ann@example.edu
  :created_at: 2026-10-05 10:30:00.000000000 Z
  :results:
    tests:
    - name: half
  :history:
  - :submitters:
    - :name: Someone Else
submission_2:
  :created_at: 2026-10-05 10:30:00.000000000 Z
  :submitters:
  - :sid: "1002"
    :name: Bo Sample
  - :name: Cy Dummy
    :sid:
submission_3:
  :submitters:
  - :name: Di Mock
    :sid: '1004'
`)
}

func TestClassroom(t *testing.T) {
	check(t, "a GitHub Classroom export with 2 students\nst-ann|st-ann| hw.pl=a\nst-bo|st-bo| hw.pl=b",
		"lab-1-submissions/lab-1-st-ann/hw.pl", "a", "lab-1-submissions/lab-1-st-bo/hw.pl", "b")
	check(t, "a GitHub Classroom export with 2 students\nann|ann| hw.pl=a\nbo|bo| held: it has no file",
		"lab-ann/hw.pl", "a", "lab-ann/.git/HEAD", "x", "lab-bo/.git/HEAD", "x")
	check(t, "a plain folder with 2 students...", "lab-ann/hw.pl", "a", "lab-bo/hw.pl", "b")
}

func TestTwoSitesInOneExport(t *testing.T) {
	check(t, "it has entries from both Moodle and Blackboard...",
		"Ann_1_assignsubmission_file/hw.pl", "a", "Lab_bo_attempt_2026-10-05-10-30-00_hw.pl", "b")
}
