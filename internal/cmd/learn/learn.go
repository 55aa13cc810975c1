// Package learn is the command `chessprolog learn`. The student's files are the progress,
// and record.go only remembers which of them have passed.
package learn

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"chessprolog/docs/course"
	"chessprolog/internal/cmd/session"
	"chessprolog/internal/lesson"
	"chessprolog/internal/text"
	"chessprolog/prolog"
)

const usage = `Usage:
  chessprolog learn [flags] [FOLDER]

Writes the lessons and exercises into FOLDER if they are missing, checks your answers, and shows
what to do next. It never changes a file that is there: to start an exercise again, delete its file.
FOLDER is ` + defaultFolder + `, or the course's folder if you are in it.

Exit status: 0, or 1 if your answer to the exercise that it shows does not pass, or 2 for an error.
`

type options struct {
	exercise, course string
	hints            int
	solution         bool
}

// Main runs the command, and returns its exit status.
func Main(args []string, libraries []prolog.Library) int {
	var o options
	flags := session.NewFlags("chessprolog learn", usage)
	flags.StringVarP(&o.exercise, "exercise", "e", "", "show the exercise in `NAME`.pl or NAME.go, and not the first that is unfinished")
	flags.Var(session.Decimal(&o.hints), "hint", "show the first `N` hints")
	flags.BoolVar(&o.solution, "solution", false, "show a solution")
	flags.StringVar(&o.course, "course", "", "take the lessons from a teacher's `FOLDER`")
	checkUsage := func() error {
		switch {
		case flags.NArg() > 1:
			return fmt.Errorf("too many arguments for learn: %q", flags.Arg(1))
		case flags.Changed("hint") && o.hints < 1:
			return errors.New("--hint must be at least 1")
		}
		return nil
	}
	return flags.Run(args, checkUsage, func() int { return run(o, flags.Arg(0), libraries) })
}

func run(o options, folder string, libraries []prolog.Library) int {
	r := &report{options: o, libraries: libraries, goResults: map[string]lesson.Result{}}
	err := r.run(context.Background(), folder)
	status := session.Print(text.PrintableLines(r.text.String()))
	switch {
	case err != nil:
		fmt.Fprintln(os.Stderr, "error:", text.PrintableLines(err.Error()))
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
