//go:build !playground

package site

import (
	"errors"

	"chessprolog/prolog"
)

func run(options, []prolog.Library) error {
	return errors.New(`this chessprolog was built without the playground
  hint: the binary in a release's archive has it. To build one in a clone, with Go and Node.js:
    npm --prefix web run build
    go build -tags playground`)
}
