package intake

import (
	"path"
	"slices"
	"strings"

	"chessprolog/internal/text"
)

var prologExtensions = []string{".pl", ".pro", ".prolog"}

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

// IsProlog reports whether a file is named as Prolog. Notepad adds .txt, and Windows does not show it.
func IsProlog(name string) bool {
	return slices.Contains(prologExtensions, path.Ext(strings.TrimSuffix(strings.ToLower(name), ".txt")))
}

func isZip(name string) bool { return extensionOf(name) == ".zip" }

// bare is a file's name without the extensions of Prolog, text and zips. They may be two, as in .pl.txt.
func bare(name string) string {
	for {
		extension := path.Ext(name)
		isKnown := IsProlog(extension) || isZip(extension) || strings.EqualFold(extension, ".txt")
		if extension == name || !isKnown {
			return name
		}
		name = strings.TrimSuffix(name, extension)
	}
}

// Canvas adds -1 to a file that is handed in again, and a browser (1) to one that is saved again.
var copyNumber = text.Pattern{Source: `(-\d{1,2}| ?\(\d{1,2}\))+$`}

// original is what a file is called, whatever its folder, its extension, its case and the number of its copy.
func original(name string) string {
	return copyNumber.Regexp().ReplaceAllString(strings.ToLower(bare(path.Base(name))), "")
}

// replaces reports whether a file of a later attempt has the name of an earlier one, or that of its copy.
func replaces(later, earlier string) bool {
	isNumbered := func(name string) bool { return original(name) != strings.ToLower(bare(path.Base(name))) }
	if isNumbered(later) && isNumbered(earlier) { // they may be part-1.pl and part-2.pl
		return strings.EqualFold(path.Base(later), path.Base(earlier))
	}
	return original(later) == original(earlier)
}
