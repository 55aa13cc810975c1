package inout

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

func formatTime(m *machine.Machine, args []term.Term) bool {
	format, read := textual.MustStrict(args[1]), mustDate
	if term.IsNumber(args[2]) {
		read = mustStamp
	}
	t := read(m, args[2])
	if len(args) == 4 {
		mustBeOneOf(args[3], "locale", "posix", "current")
	}
	return sendOutput(m, args[0], func(out outputPort) bool {
		for {
			text, rest, found := strings.Cut(format, "%")
			out.text(text)
			if !found {
				return true
			}
			// A directive is a letter, perhaps after a count or a colon.
			size := min(len(rest), len(rest)-len(strings.TrimLeft(rest, "0123456789:"))+1)
			field, known := t.field(rest[:size])
			if !known {
				directive := term.NewAtom("%" + strings.ToValidUTF8(rest[:size], ""))
				panic(term.ExistenceError("format", directive).Because("for a percent sign, write %%"))
			}
			out.text(field)
			format = rest[size:]
		}
	})
}

// timeLayouts pairs the directives that Go's time package has with its layouts for them.
var timeLayouts = [...][2]string{
	{"a", "Mon"}, {"A", "Monday"}, {"b", "Jan"}, {"h", "Jan"}, {"B", "January"},
	{"c", time.ANSIC}, {"+", time.ANSIC}, {"D", "01/02/06"}, {"x", "01/02/06"},
	{"d", "02"}, {"e", "_2"}, {"j", "002"}, {"m", "01"}, {"y", "06"},
	{"H", "15"}, {"I", "03"}, {"M", "04"}, {"S", "05"}, {"p", "PM"}, {"P", "pm"},
	{"r", "03:04:05 PM"}, {"R", "15:04"}, {"T", "15:04:05"}, {"X", "15:04:05"},
	{"z", "-0700"}, {":z", "-07:00"}, {"Z", "MST"}, {"n", "\n"}, {"t", "\t"}, {"%", "%"},
}

// field returns the text of a directive, which is given without its percent sign.
func (t moment) field(directive string) (text string, known bool) {
	for _, layout := range timeLayouts {
		if layout[0] == directive {
			return t.Format(layout[1]), true
		}
	}
	if count, ok := strings.CutSuffix(directive, "f"); ok {
		decimals, err := strconv.Atoi(cmp.Or(count, "6"))
		if err != nil || decimals < 1 || decimals > 18 {
			return "", false
		}
		scale := int64(math.Pow10(decimals))
		// The second is not rounded up, so neither may its fraction reach 1.
		return fmt.Sprintf("%0*d", decimals, min(int64(math.Round(t.fraction*float64(scale))), scale-1)), true
	}
	weekYear, week := t.ISOWeek()
	sinceSunday := int(t.Weekday())
	sinceMonday := (sinceSunday + 6) % 7
	format, n := "%02d", 0
	switch directive {
	case "F":
		return fmt.Sprintf("%d-%02d-%02d", t.Year(), t.Month(), t.Day()), true
	case "s":
		return strconv.FormatFloat(t.stamp(), 'f', 0, 64), true
	case "Y":
		format, n = "%d", t.Year()
	case "C":
		n = t.Year() / 100
	case "G":
		format, n = "%d", weekYear
	case "g":
		n = weekYear % 100
	case "V":
		n = week
	case "U":
		n = (t.YearDay() + 6 - sinceSunday) / 7
	case "W":
		n = (t.YearDay() + 6 - sinceMonday) / 7
	case "u":
		format, n = "%d", sinceMonday+1
	case "w":
		format, n = "%d", sinceSunday
	case "k":
		format, n = "%2d", t.Hour()
	case "l":
		format, n = "%2d", (t.Hour()+11)%12+1
	default:
		return "", false
	}
	return fmt.Sprintf(format, n), true
}
