package site

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"chessprolog/internal/lesson"
	"chessprolog/internal/text"
)

// maxCarried is the most bytes that an image or a hand-out may have.
const maxCarried = 50 << 20

// linker finds where the links of a course lead on the site, and carries along the files that they name.
type linker struct {
	site   *Site
	course *lesson.Course
	files  fs.FS
	pages  map[*lesson.Lesson]*page // the front page is under nil
	// toAnchors wait until every page has been rendered.
	toAnchors []anchorLink
}

type anchorLink struct {
	from            *page
	written, anchor string
	to              *lesson.Lesson
}

func newLinker(s *Site, course *lesson.Course, files fs.FS) *linker {
	return &linker{site: s, course: course, files: files, pages: map[*lesson.Lesson]*page{}}
}

func isPage(name string) bool { return strings.EqualFold(name, "README.md") }

// link returns the address on the site for a link as it is written. For a dead one it warns, and returns "".
func (k *linker) link(from *page, written string) string {
	address, err := k.follow(from, written)
	if err != nil {
		from.warn(written, fmt.Sprintf("the link to %s leads nowhere: %v", written, err))
	}
	return address
}

// image is [linker.link] for an image.
func (k *linker) image(from *page, written string) string {
	if strings.HasPrefix(written, "data:image/") {
		return written
	}
	address := ""
	name, _, err := locate(from, written)
	if err == nil {
		address, err = k.carry(name)
	}
	if err != nil {
		from.warn(written, fmt.Sprintf("the image %s cannot be shown: %v", written, err))
	}
	return address
}

// locate returns the path from the top of the course, and the anchor, that an address on a page names.
func locate(from *page, written string) (name, anchor string, err error) {
	u, err := url.Parse(written)
	if err != nil { // such as a % that stands for itself
		u = &url.URL{Path: written}
	}
	name = path.Join(path.Dir(from.file), u.Path)
	if u.Path == "" {
		name = from.file
	}
	isElsewhere := u.Scheme != "" || u.Host != "" || path.IsAbs(u.Path)
	if isElsewhere || !fs.ValidPath(name) {
		return "", "", errors.New("it is outside the course's folder")
	}
	return name, u.Fragment, nil
}

func (k *linker) follow(from *page, written string) (address string, err error) {
	switch scheme, _, _ := strings.Cut(strings.ToLower(written), ":"); scheme {
	case "http", "https", "mailto":
		return written, nil
	}
	name, anchor, err := locate(from, written)
	if err != nil {
		return "", err
	}
	folder, file := path.Dir(name), path.Base(name)
	if !isPage(file) {
		if l := k.lessonIn(folder); l != nil && hasFile(l, file) {
			return addressOfFile(l, file), nil
		}
		folder = name
	}
	if l := k.lessonIn(folder); l != nil || folder == "." {
		k.toAnchors = append(k.toAnchors, anchorLink{from, written, anchor, l})
		return addressOfPage(l, anchor), nil
	}
	address, err = k.carry(name)
	if err == nil && anchor != "" { // such as page=3 in a PDF
		address += "#" + anchor
	}
	return address, err
}

func (k *linker) lessonIn(folder string) *lesson.Lesson {
	for _, l := range k.course.Lessons {
		if l.Folder == folder {
			return l
		}
	}
	return nil
}

// hasFile reports whether the page itself has the file: as a starter, or to open in the playground.
func hasFile(l *lesson.Lesson, name string) bool {
	isGiven := slices.ContainsFunc(l.Files, func(f lesson.File) bool { return f.Name == name })
	isToRead := path.Ext(name) == ".svg" || path.Ext(name) == ".md"
	return exerciseWith(l, name) != nil || isGiven && isForPlayground(name) && !isToRead
}

func exerciseWith(l *lesson.Lesson, starter string) *lesson.Exercise {
	for _, e := range l.Exercises() {
		if e.File() == starter {
			return e
		}
	}
	return nil
}

func addressOfFile(l *lesson.Lesson, name string) string {
	if e := exerciseWith(l, name); e != nil {
		return addressOfPage(l, "exercise-"+e.Name)
	}
	return "#open/" + url.PathEscape(l.Folder) + "/" + url.PathEscape(name)
}

func addressOfPage(l *lesson.Lesson, anchor string) string {
	folder := ""
	if l != nil {
		folder = url.PathEscape(l.Folder)
	}
	return strings.TrimRight("#course/"+folder+"/"+url.PathEscape(anchor), "/")
}

// carry adds a file of the course to the site, and returns its address.
// Source text becomes a .txt in UTF-8, since no host knows what else to call it, and some would run a .pl.
func (k *linker) carry(name string) (address string, err error) {
	info, err := fs.Stat(k.files, name)
	switch {
	case err != nil:
		return "", errors.New("there is no such file")
	case !info.Mode().IsRegular():
		return "", errors.New("it is neither a file nor a lesson")
	case info.Size() > maxCarried:
		return "", errors.New("it is larger than 50 MB")
	}
	data, err := fs.ReadFile(k.files, name)
	if err != nil {
		return "", err
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".pl", ".plt", ".go", ".mod", ".md", ".txt":
		return k.site.addAsset(path.Base(name)+".txt", []byte(text.Decode(data))), nil
	}
	return k.site.addAsset(path.Base(name), data), nil
}

func (k *linker) checkAnchors() {
	for _, link := range k.toAnchors {
		if link.anchor != "" && !k.pages[link.to].anchors[strings.ToLower(link.anchor)] {
			link.from.warn(link.written, fmt.Sprintf("the link to %s names no heading of that page", link.written))
		}
	}
}
