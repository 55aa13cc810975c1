package site

import (
	"bytes"
	"cmp"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"
)

// ServeHTTP serves the site from memory. It answers only to this machine's own names,
// since a page elsewhere can point a name of its own at this machine.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if host := (&url.URL{Host: r.Host}).Hostname(); host != "localhost" && host != "127.0.0.1" {
		http.Error(w, "this playground is served to localhost only", http.StatusForbidden)
		return
	}
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), indexName)
	data, found := s.files[name]
	if !found {
		http.NotFound(w, r)
		return
	}
	switch path.Ext(name) { // the registry of Windows may have wrong types for these
	case ".js":
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	case ".css":
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}
