package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"chessprolog/internal/cmd/grade/intake"
)

// run grades the class, and writes the results.
func (c *command) run(ctx context.Context) error {
	class, err := c.class()
	if err == nil {
		err = c.prepareFeedback()
	}
	if err != nil {
		return err
	}
	sheets, err := c.markClass(ctx, class)
	if err != nil {
		return err
	}
	if len(class) == 0 {
		_, err = fmt.Println("the solution gets full marks")
		return err
	}
	err = errors.Join(c.writeFeedback(sheets), writerOf(c.format)(os.Stdout, sheets))
	if err == nil && slices.ContainsFunc(sheets, sheet.incomplete) {
		return context.Cause(ctx)
	}
	return err
}

// class lists the submissions, and checks that the format can tell of them.
func (c *command) class() (class []intake.Submission, err error) {
	own := slices.Concat([]string{c.feedback}, c.teachersFiles())
	for _, export := range c.exports {
		found, err := intake.Each(export, own)
		if err != nil {
			return nil, err
		}
		class = append(class, found...)
	}
	for _, name := range c.submissions {
		class = append(class, intake.One(name))
	}
	namesakes := map[string]int{}
	for _, s := range class {
		namesakes[s.Student]++
	}
	for i, s := range class {
		if s.Site == "" && namesakes[s.Student] > 1 { // as with ann/hw.pl and bo/hw.pl
			class[i].Student = s.Name
		}
	}
	switch {
	case len(class) > 1 && c.format == "gradescope":
		return nil, fmt.Errorf("the format gradescope is for one submission, and there are %d", len(class))
	case len(class) > 0 && c.format == "moodle":
		return class, checkParticipants(class)
	}
	return class, nil
}
