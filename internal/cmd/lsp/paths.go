package lsp

import (
	"net/url"
	"path/filepath"
	"runtime"
	"strings"

	"go.lsp.dev/uri"
)

// This file converts between the editor's URIs and the loader's paths, which have / between their parts.

// pathOf returns the path of a document. One that is no file, such as a new tab, gets a name in the current folder.
func pathOf(address string) string {
	path, isFile := pathOn(thisPlatform(), address)
	if !isFile {
		path = url.QueryEscape(address)
	}
	if whole, err := filepath.Abs(path); err == nil {
		return filepath.ToSlash(whole)
	}
	return path
}

func pathOn(platform uri.Platform, address string) (path string, isFile bool) {
	parsed, err := uri.Parse(address)
	if err != nil || !parsed.IsFile() {
		return "", false
	}
	return uri.FsPathFor(parsed, platform, false), true
}

func addressOf(path string) string { return uri.File(filepath.FromSlash(path)).String() }

func thisPlatform() uri.Platform {
	if runtime.GOOS == "windows" {
		return uri.PlatformWindows
	}
	return uri.PlatformPOSIX
}

// fileKey is the same for all the spellings of a path.
type fileKey string

func keyOf(path string) fileKey {
	if runtime.GOOS == "windows" {
		return fileKey(strings.ToLower(path))
	}
	return fileKey(path)
}
