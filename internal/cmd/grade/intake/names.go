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

// stem is what a file is called, whatever its folder, its extension and its case.
func stem(name string) string {
	return strings.ToLower(bare(name[strings.LastIndexAny(name, `/\`)+1:]))
}

// Canvas adds -1 to a file that is handed in again, and a browser (1) to one that is saved again.
var copyNumber = text.Pattern{Source: `(-\d{1,2}| ?\(\d{1,2}\))(\.[^.]*)?$`}

// original is the stem without the last number that marks a copy.
func original(name string) string { return copyNumber.Regexp().ReplaceAllString(stem(name), "$2") }

// Find returns the file that name means in a directive of the file from. It returns -1 if there is none,
// or if several fit equally well.
//
// Sites drop folders and rename files, and Windows knows no case. So failing the exact path,
// a file is found by its name alone.
func Find(files []File, name, from string) int {
	wanted := path.Join(path.Dir(from), strings.ReplaceAll(name, `\`, "/"))
	for _, fits := range []func(File) bool{
		func(f File) bool { return f.Name == wanted+".pl" },
		func(f File) bool { return f.Name == wanted },
		func(f File) bool { return strings.EqualFold(bare(f.Name), bare(wanted)) },
		func(f File) bool { return stem(f.Name) == stem(name) },
		func(f File) bool { return original(f.Name) == stem(name) },
		func(f File) bool { return original(original(f.Name)) == stem(name) },
	} {
		i := slices.IndexFunc(files, fits)
		if i < 0 {
			continue
		}
		if slices.ContainsFunc(files[i+1:], fits) {
			return -1
		}
		return i
	}
	return -1
}
