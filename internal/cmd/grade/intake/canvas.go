package intake

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"chessprolog/internal/text"
)

// Canvas's names are only words and numbers, as anyone's might be. So they count only if the
// export as a whole reads as a class: see [isPlausible].

var (
	// name_LATE_123_456_hw.pl has the student's number and then the file's.
	// The name may be empty, since Canvas may drop the letters that are not English.
	canvasFile = text.Pattern{Source: `^((.*?)(?:_LATE|_late)?_(\d+))_(\d+)_(.+)$`}
	// The same, for a group whose name ends in a number, such as team_1.
	canvasGroupFile = text.Pattern{Source: `^((.+?_\d{1,2})_(\d+))_(\d+)_(.+)$`}
	// From a quiz: name123_question_9_456_hw.pl.
	canvasQuizFile = text.Pattern{Source: `^((.*?)(\d+))_question_\d+_(\d+)_(.+)$`}
	// With anonymous marking: anon_x7Yz2_456_hw.pl.
	canvasAnonymous = text.Pattern{Source: `^((?:LATE_)?(anon)_([A-Za-z0-9]{5}))_(?:(\d+)_)?(.+)$`}
	// What was typed or linked to has no number of its own.
	canvasTyped = text.Pattern{Source: `^((.*?)(?:_LATE|_late)?_(\d+))_()((?:text|link)\.html)$`}
)

// canvasClaim reads a name by the first pattern that fits, or returns nil.
func canvasClaim(name string, patterns ...*text.Pattern) *claim {
	for _, p := range patterns {
		m := p.Match(name)
		if m == nil {
			continue
		}
		return &claim{
			Identity: Identity{Student: m[2], ID: m[3], Site: Canvas, Attachment: m[4]},
			key:      m[2] + "_" + m[3],
			label:    m[1],
			given:    m[5],
			typed:    m[4] == "",
		}
	}
	return nil
}

// readCanvas returns nil unless the export is Canvas's. It fails where it may be, and joining would be a guess.
func readCanvas(e export) ([]*claim, error) {
	claims := make([]*claim, len(e.tops))
	var strays []string
	for i, t := range e.tops {
		claims[i] = canvasClaim(t.name, &canvasQuizFile, &canvasAnonymous, &canvasTyped, &canvasFile)
		if claims[i] == nil {
			strays = append(strays, t.name)
		}
	}
	if regrouped := withGroupNumbers(e, claims); isPlausible(regrouped) {
		claims = regrouped
	}
	students, joined := map[string]bool{}, ""
	for _, c := range claims {
		if c == nil {
			continue
		}
		if students[c.key] {
			joined = c.label
		}
		students[c.key] = true
	}
	switch {
	case len(students) == 0 || !isPlausible(claims):
		return nil, nil
	case joined == "" && len(strays) > len(students):
		return nil, nil
	case joined != "" && strays != nil:
		return nil, fmt.Errorf("the names are Canvas's, apart from %s; move that out, "+
			"or, if each file is another student's, name the files without --each", some(strays))
	case joined != "" && len(students) == 1:
		return nil, fmt.Errorf("by Canvas's names, all its files are one student's, %s; if so, name the folder "+
			"without --each, and if each file is another student's, name the files without --each", joined)
	}
	return claims, nil
}

// withGroupNumbers reads again the names that have three numbers. In team_1_4411_90001_hw.pl the first is
// part of a group's name, and in ann_11_501_2026_hw.pl the last is part of a file's. The files of one
// assignment have numbers of about one size, which tells the two apart.
func withGroupNumbers(e export, claims []*claim) []*claim {
	others := make([]*claim, len(claims))
	var sure []float64
	for i, c := range claims {
		if c == nil || c.typed {
			continue
		}
		other := canvasClaim(e.tops[i].name, &canvasGroupFile)
		if other != nil && other.Student == c.label {
			others[i] = other
		} else {
			sure = append(sure, magnitude(c))
		}
	}
	slices.Sort(sure)
	regrouped := slices.Clone(claims)
	for i, other := range others {
		if other == nil {
			continue
		}
		usual := max(magnitude(other), magnitude(claims[i])) // a site has more files than users
		if sure != nil {
			usual = sure[len(sure)/2]
		}
		if math.Abs(magnitude(other)-usual) < math.Abs(magnitude(claims[i])-usual) {
			regrouped[i] = other
		}
	}
	return regrouped
}

func magnitude(c *claim) float64 {
	number, _ := strconv.ParseFloat(c.Attachment, 64) // it is all digits
	return math.Log1p(number)
}

// isPlausible reports whether claims could be Canvas's. There, a student has one name and a file one
// number, a class is not all namesakes, and hardly anyone hands in two files of one name.
func isPlausible(claims []*claim) bool {
	nameOf, names := map[string]string{}, map[string]bool{}
	attachments, files, repeaters := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, c := range claims {
		if c == nil {
			continue
		}
		name, known := nameOf[c.ID]
		if known && name != c.Student || attachments[c.Attachment] && !c.typed {
			return false
		}
		file := c.key + "/" + strings.ToLower(c.given)
		if files[file] {
			repeaters[c.key] = true
		}
		nameOf[c.ID], names[c.Student], attachments[c.Attachment], files[file] = c.Student, true, true, true
	}
	nameless := names["anon"] || names[""] // a quiz drops the letters that are not English
	allNamesakes := len(names) == 1 && len(nameOf) > 1 && !nameless
	return !allNamesakes && 2*len(repeaters) <= len(nameOf)
}
