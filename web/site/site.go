// Package site joins the playground's page and a course into a static site, which it can serve or write to a folder.
// Start with [Build]. docs/playground.md describes the result.
package site

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode"

	"chessprolog/internal/lesson"
	"chessprolog/prolog"
)

const (
	indexName = "index.html"
	// assetFolder has every other file. Each name in it ends in a hash of the file, so that no cache mixes two builds.
	assetFolder = "playground"
	// courseSlot is where the page wants the address of its course.
	courseSlot = "{{course}}"
)

// Site is the files of a playground.
type Site struct {
	// Warnings name what the site lacks, such as a link that leads nowhere. Each starts with its place in the course.
	Warnings []string

	files map[string][]byte // by their paths from the top of the site
}

// Build makes a site of the built page and of the course at the top of lessons.
// It fails unless every solution passes its tests, and no starter does.
func Build(ctx context.Context, page, lessons fs.FS, libraries []prolog.Library) (*Site, error) {
	course, err := lesson.Read(lessons)
	if err != nil {
		return nil, err
	}
	if err := tryExercises(ctx, course, libraries); err != nil {
		return nil, err
	}
	s := &Site{Warnings: course.Warnings, files: map[string][]byte{}}
	if err := s.addFolder(page); err != nil {
		return nil, err
	}
	rendered, err := json.Marshal(render(s, course, lessons))
	if err != nil {
		return nil, err
	}
	address := s.addAsset("course.json", rendered)
	index := bytes.Replace(s.files[indexName], []byte(courseSlot), []byte(address), 1)
	s.files[indexName] = stamp(index)
	return s, nil
}

func (s *Site) addFolder(files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			s.files[name], err = fs.ReadFile(files, name)
		}
		return err
	})
}

// addAsset adds a file, and returns its address. That has only characters which every host and disk accept.
func (s *Site) addAsset(name string, data []byte) string {
	extension := path.Ext(name)
	stem := plainName(strings.TrimSuffix(name, extension))
	kind := plainName(strings.TrimPrefix(extension, "."))
	address := fmt.Sprintf("%s/%s-%s.%s", assetFolder, stem, hashOf(data), kind)
	s.files[address] = data
	return address
}

func plainName(name string) string {
	if name == "" {
		return "file"
	}
	return strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return unicode.ToLower(r)
		}
		return '_'
	}, name)
}

// hashOf is the hash that scripts/build.ts puts in the names of the page's own files.
func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:4])
}

// tryExercises reports every exercise that a student could not pass, or could pass with no work.
// Those in Go are left out, since the page does not check them.
func tryExercises(ctx context.Context, course *lesson.Course, libraries []prolog.Library) error {
	var faults []error
	for _, e := range course.Exercises() {
		if e.Language == lesson.Prolog {
			faults = append(faults, tryExercise(ctx, e, libraries))
		}
	}
	return errors.Join(faults...)
}

func tryExercise(ctx context.Context, e *lesson.Exercise, libraries []prolog.Library) error {
	stem := path.Join(e.Folder, e.Name)
	result, err := e.Check(ctx, e.Solution, libraries)
	if err != nil {
		return err
	}
	if !result.Passed {
		explanation := strings.ReplaceAll(strings.TrimSpace(result.Explanation), "\n", "\n  ")
		return fmt.Errorf("%s.solution.pl:1:1: the solution does not pass. Given as %s, it gets this:\n  %s",
			stem, e.File(), explanation)
	}
	passes, err := e.Passes(ctx, e.Starter, libraries)
	if passes {
		return fmt.Errorf("%s.pl:1:1: the starter passes every test, so a student has nothing to do", stem)
	}
	return err
}
