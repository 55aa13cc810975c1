package site

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"net/url"
	"path"
	"strings"
	"time"
)

// This is as much of HTTP/1.1 as a browser on the same computer needs: one GET or HEAD on each connection.
// Linking net/http, which brings TLS with it, would make every command of a release start 5 to 10% slower.

const (
	longestRequest = 1 << 20 // a browser sends every cookie that any program on localhost has set
	patience       = time.Minute
)

// Serve serves the site from memory, until the listener fails or is closed.
func (s *Site) Serve(listener net.Listener) error {
	for {
		connection, err := listener.Accept()
		if err != nil {
			return err
		}
		go s.answer(connection)
	}
}

// answer reports no errors, since a browser may drop a connection at any time, and opens some that it never uses.
func (s *Site) answer(connection net.Conn) {
	defer connection.Close()
	_ = connection.SetDeadline(time.Now().Add(patience))
	request := textproto.NewReader(bufio.NewReader(io.LimitReader(connection, longestRequest)))
	line, err := request.ReadLine()
	if err != nil {
		return
	}
	header, err := request.ReadMIMEHeader()
	if err != nil {
		return
	}
	method, rest, _ := strings.Cut(line, " ")
	target, _, _ := strings.Cut(rest, " ")
	r := s.replyTo(method, target, header.Get("Host"))

	out := bufio.NewWriter(connection)
	fmt.Fprintf(out, "HTTP/1.1 %s\r\nAllow: GET, HEAD\r\nConnection: close\r\n", r.status)
	if r.mediaType != "" {
		fmt.Fprintf(out, "Content-Type: %s\r\n", r.mediaType)
	}
	fmt.Fprintf(out, "Content-Length: %d\r\n\r\n", len(r.body))
	if method != "HEAD" {
		_, _ = out.Write(r.body)
	}
	_ = out.Flush()
}

type reply struct {
	status, mediaType string
	body              []byte
}

func refusal(status, reason string) reply {
	return reply{status, mediaTypeOf(".txt"), []byte(reason + "\n")}
}

// replyTo answers only to this machine's own names, since a page elsewhere can point its own name at this machine.
func (s *Site) replyTo(method, target, authority string) reply {
	host := (&url.URL{Host: authority}).Hostname()
	address, err := url.ParseRequestURI(target)
	switch {
	case err != nil:
		return refusal("400 Bad Request", "the address is malformed")
	case host != "localhost" && host != "127.0.0.1":
		return refusal("403 Forbidden", "this playground is served to localhost only")
	case method != "GET" && method != "HEAD":
		return refusal("405 Method Not Allowed", "this playground can only be read")
	}
	name := cmp.Or(strings.TrimPrefix(address.Path, "/"), indexName)
	data, found := s.files[name]
	if !found {
		return refusal("404 Not Found", "there is no such page")
	}
	return reply{"200 OK", mediaTypeOf(path.Ext(name)), data}
}

// mediaTypeOf returns "" where the browser is left to tell from the bytes, as it does for pictures and PDF.
func mediaTypeOf(extension string) string {
	switch extension {
	case ".html", ".css":
		return "text/" + extension[1:] + "; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".txt":
		return "text/plain; charset=utf-8"
	case ".json":
		return "application/json"
	case ".svg":
		return "image/svg+xml"
	}
	return ""
}
