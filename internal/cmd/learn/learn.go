// Package learn is the command `chessprolog learn`. It keeps no record of its own: the student's files are the progress.
package learn

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/pflag"

	"chessprolog/docs/course"
	"chessprolog/internal/cmd/session"
	"chessprolog/internal/lesson"
	"chessprolog/prolog"
)

const usage = `Usage:
  chessprolog learn [flags] [FOLDER]

Writes the lessons and exercises into FOLDER if they are missing, checks your answers, and shows
what to do next. It never changes a file that is there: to start an exercise again, delete its file.
FOLDER is ` + defaultFolder + `, or the course's folder if you are in it.

Exit status: 0, or 1 if your answer to the exercise that it shows does not pass, or 2 for an error.

Flags:
`

type options struct {
	exercise, course string
	hints            int
	solution         bool
}

// Main runs the command, and returns its exit status.
func Main(args []string, libraries []prolog.Library) int {
	var o options
	flags := pflag.NewFlagSet("learn", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.Usage = func() {}
	flags.StringVarP(&o.exercise, "exercise", "e", "", "show the exercise in `NAME`.pl, and not the first that is unfinished")
	flags.Var(session.Decimal(&o.hints), "hint", "show the first `N` hints")
	flags.BoolVar(&o.solution, "solution", false, "show a solution")
	flags.StringVar(&o.course, "course", "", "take the lessons from a teacher's `FOLDER`")
	help := flags.BoolP("help", "h", false, "show this help")
	err := flags.Parse(args)
	switch {
	case err != nil:
	case *help:
		return session.Print(usage + flags.FlagUsages())
	case flags.NArg() > 1:
		err = fmt.Errorf("too many arguments for learn: %q", flags.Arg(1))
	case flags.Changed("hint") && o.hints < 1:
		err = errors.New("--hint must be at least 1")
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "error: %v\n  hint: chessprolog learn --help shows the usage\n", err)
		return session.StatusError
	}

	r := &report{options: o, libraries: libraries}
	err = r.run(context.Background(), flags.Arg(0))
	status := session.Print(printable(r.text.String()))
	switch {
	case err != nil:
		fmt.Fprintln(os.Stderr, "error:", printable(err.Error()))
		return session.StatusError
	case status == 0 && r.failed:
		return session.StatusFailed
	}
	return status
}

func readCourse(folder string) (*lesson.Course, error) {
	if folder == "" {
		return lesson.Read(course.Files)
	}
	c, err := lesson.Read(os.DirFS(folder))
	var missing *fs.PathError
	if errors.As(err, &missing) && missing.Path == "." {
		err = missing.Err
	}
	if err != nil {
		return nil, fmt.Errorf("the course in %s: %w", folder, err)
	}
	return c, nil
}
