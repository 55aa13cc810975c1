package lesson

import (
	"fmt"
	"path"
	"strconv"
	"strings"
)

// rules are the comments `% bare` and `% ban: name/arity, ...` in a file of tests. As comments, they leave it plain plunit.
type rules struct {
	bare   bool
	banned []ban
}

type ban struct {
	name        string
	arity, line int
}

func (e *Exercise) testsFile() string { return path.Join(e.Folder, e.Name+testsSuffix) }

func readRules(e *Exercise) (r rules, err error) {
	for i, line := range strings.Split(e.Tests, "\n") {
		line = strings.TrimSpace(line)
		r.bare = r.bare || line == "% bare"
		list, ok := strings.CutPrefix(line, "% ban:")
		if !ok {
			continue
		}
		for _, item := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
			slash := strings.LastIndex(item, "/")
			arity, err := strconv.Atoi(item[slash+1:])
			if slash < 1 || err != nil {
				return r, fmt.Errorf("%s:%d:1: expected name/arity, found %q", e.testsFile(), i+1, item)
			}
			r.banned = append(r.banned, ban{item[:slash], arity, i + 1})
		}
	}
	return r, nil
}
