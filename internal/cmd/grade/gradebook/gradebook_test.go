package gradebook

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"chessprolog/internal/cmd/grade/intake"
)

// fill gives the ith student i.5 points. It returns the sheet, and the notes or the error.
func fill(t *testing.T, sheet, column string, students ...intake.Identity) (filled, said string) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "sheet.csv")
	if err := os.WriteFile(name, []byte(sheet), 0o644); err != nil {
		t.Fatal(err)
	}
	var class []intake.Submission
	var marks []Mark
	for i, who := range students {
		class = append(class, intake.Submission{Name: who.Student, Identity: who})
		marks = append(marks, Mark{Points: float64(i) + 1.5, Most: 10, Final: who.Attachment != "held"})
	}
	book, err := Open(name, column, class)
	if err != nil {
		return "", err.Error()
	}
	filled, notes := book.Fill(marks)
	return filled, strings.Join(notes, "\n")
}

func from(site intake.Site, pairs ...string) (all []intake.Identity) {
	for i := 0; i < len(pairs); i += 2 {
		all = append(all, intake.Identity{Student: pairs[i], ID: pairs[i+1], Site: site})
	}
	return all
}

// In each sheet, «x» stands for an empty cell that is to become x.
func TestFill(t *testing.T) {
	for name, c := range map[string]struct {
		sheet, column, says string
		class               []intake.Identity
	}{
		"Moodle, as a German Excel saves it": {
			sheet: "sep=;\r\nIdentifier;Full name;Grade;Maximum Grade\r\n" +
				"Participant 1;Zo\xeb Example;«1,5»;10\r\n;;;\r\nParticipant 2;Bo Sample«;2,5»\r\n",
			class: from(intake.Moodle, "Zoë Example", "1", "Bo Sample", "2"),
		},
		"decimal commas between commas": {
			sheet: "\uFEFFIdentifier,Full name,Grade,Maximum Grade\rParticipant 1,Ann,«\"1,5\"»,\"10,00\"",
			class: from(intake.Moodle, "Ann", "1"),
		},
		"semicolons with decimal points": {
			sheet: "Identifier;Maximum Grade;Grade\nParticipant 1;10.00;«1.5»",
			class: from(intake.Moodle, "Participant", "1"),
		},
		"Moodle in German, with groups": {
			sheet: "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung\n" +
				"Teilnehmer/in1,Ann,x,Türme,«\"1,5\"»,\"10,00\"\nTeilnehmer/in2,Bo,x,Bauern,,\"10,00\"\n",
			column: "Bewertung",
			class:  from(intake.Moodle, "Türme", "2"),
		},
		"groups with like names, and an old release's folder": {
			sheet: "Identifier,Full name,Group,Grade\nParticipant 1,Ann,Team 1-1,«1.5»\n" +
				"Participant 2,Bo,Team 11,«2.5»\nParticipant 3,Cy,R&D_2,«3.5»\nParticipant 4,Di Mock,Kings,«4.5»\n",
			class: from(intake.Moodle, "Team 1-1", "2", "Team 11", "1", "RD 2", "9", "Kings-Di Mock", "4"),
		},
		"a group's number with no column of groups": {
			sheet: "Identifier,Full name,Grade\nParticipant 1,Ann,\nParticipant 2,Bo,\n",
			class: from(intake.Moodle, "Rooks", "1"),
			says:  "participant 1 is Ann, and no group has this name",
		},
		"Blackboard": {
			sheet: `"Last Name","First Name","Username","Total [Total Pts: up to 10 Score] |1","Lab [Total Pts: 10 Score] |2"` +
				"\nExample,Ann,AExample,0,«1.5»\nSample,Bo,123,0,«2.5»\nDummy,Cy,cy,0,Needs Grading\n",
			class: from(intake.Blackboard, "Ann", "aexample", "Bo", "00123", "Di", "di"),
			says:  "Di (3.5 of 10): no row has the id di",
		},
		"Brightspace goes by names, unless two are the same": {
			sheet: "OrgDefinedId,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n" +
				"#2,Example,Zoe\u0308,«1.5»,#\n#8,Sample,Bo,,#\n#9,Sample,Bo,,#\n",
			class: from(intake.Brightspace, "Zoë Example", "1", "Bo Sample", "2"),
			says:  "Bo Sample (2.5 of 10): 2 rows fit",
		},
		"Brightspace with no names": {
			sheet: "OrgDefinedId,Lab Points Grade,End-of-Line Indicator\n#2,,#\n#77,,#\n",
			class: from(intake.Brightspace, "Ann Example", "1", "Bo Sample", "2"),
			says:  "export it with Last Name and First Name",
		},
		"plain names, and Gradescope's members": {
			sheet: "Student,ID,SIS User ID,SIS Login ID,Lab (1)\n" +
				"\"Example, Ann\",1,,ann,«1.5»\n\"Sample, Bo\",2,,b,«2.5»\n" +
				"\"Dummy, Cy\",3,S3,c,«3.5»\n\"Mock, Di\",4,,di@example.edu,«3.5»\n",
			class: append(from("", "Ann", "", "bo_sample", ""), intake.Identity{
				Site:    intake.Gradescope,
				Members: []intake.Member{{Name: "Cyril Dummy", ID: "S3"}, {Name: "D", ID: "1", Email: "di@example.edu"}},
			}),
		},
		"two submissions for one row": {
			sheet: "Student,ID,Lab (1)\nAnn,1.0,\n",
			class: from(intake.Canvas, "ann", "1", "ann", "1"),
			says:  "Ann (1.0) has 2 submissions",
		},
		"a held mark": {
			sheet: "Student,ID,Lab (1)\nAnn,1,7\n",
			class: []intake.Identity{{ID: "1", Site: intake.Canvas, Attachment: "held"}},
			says:  "keep the grade that the sheet had:\n  Ann (1): 7",
		},
		"a quote that is not closed": {sheet: "Student,ID,Lab (1)\n\"Ann,1,\nBo,2,\n", says: "sheet.csv:3:"},
		"a scale":                    {sheet: "Identifier,Grade,Scale\n", says: "graded on a scale"},
		"a workbook":                 {sheet: "PK\x03\x04", says: "save it as CSV"},
		"something else":             {sheet: "name,mark\nAnn,\n", says: "its headings are not"},
	} {
		var before, after string
		for i, piece := range strings.Split(strings.ReplaceAll(c.sheet, "»", "«"), "«") {
			after += piece
			if i%2 == 0 {
				before += piece
			}
		}
		got, said := fill(t, before, c.column, c.class...)
		isRefused := got == "" && before == after
		if got != after && !isRefused || !strings.Contains(said, c.says) {
			t.Errorf("%s: got\n%s\nand\n%s", name, got, said)
		}
	}
}

func TestBlackboardsTabsAndUTF16(t *testing.T) {
	const sheet = "Username\tLab [Total Pts: 10 Score] |2\nzoë\t"
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sheet + "\"\"\n")
	got, said := fill(t, encoded, "Lab", from(intake.Blackboard, "Zoë", "zoë")...)
	if got != "\uFEFF"+sheet+"1.5\n" {
		t.Errorf("got %q and %s", got, said)
	}
}
