//go:build playground

package site

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"

	"chessprolog/docs/course"
	"chessprolog/prolog"
	"chessprolog/web"
	"chessprolog/web/site"
)

func run(o options, libraries []prolog.Library) error {
	s, err := build(o.course, libraries)
	if err != nil {
		return err
	}
	for _, warning := range s.Warnings {
		fmt.Fprintln(os.Stderr, warning)
	}
	if o.out == "" {
		return serve(s, o.port)
	}
	if err := s.Write(o.out); err != nil {
		return err
	}
	fmt.Println("The playground is in", o.out)
	return nil
}

func build(folder string, libraries []prolog.Library) (*site.Site, error) {
	if folder == "" {
		return site.Build(context.Background(), web.Page(), course.Files, libraries)
	}
	s, err := site.Build(context.Background(), web.Page(), os.DirFS(folder), libraries)
	if unread, ok := errors.AsType[*fs.PathError](err); ok && unread.Path == "." {
		err = unread.Err
	}
	if err != nil {
		return nil, fmt.Errorf("the course in %s:\n%w", folder, err)
	}
	return s, nil
}

// serve takes no other port when this one is in use, since a browser keeps the work of each port apart.
func serve(s *site.Site, port int) error {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return fmt.Errorf("cannot serve on port %d: %w\n  hint: choose another with --port", port, errors.Unwrap(err))
	}
	fmt.Printf("The playground is at http://localhost:%d/ (Ctrl-C stops it)\n", listener.Addr().(*net.TCPAddr).Port)
	return s.Serve(listener)
}
