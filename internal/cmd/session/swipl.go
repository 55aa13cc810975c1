package session

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// refuseQuietFlag returns an error if args use -q as swipl does, where it means "quiet" and takes no goal.
// Hand-outs for SWI-Prolog have such commands, so the error gives the same command in our form.
func refuseQuietFlag(args []string) error {
	end := slices.Index(args, "--")
	if end < 0 {
		end = len(args)
	}
	var ours []string
	found := false
	for i := 0; i < end; i++ {
		following := ""
		if i+1 < end {
			following = args[i+1]
		}
		noGoalFollows := i+1 == end || isFlagOrFile(following)
		switch arg := args[i]; {
		case arg == "-q" && len(args) > 1 && noGoalFollows:
			found = true
		case arg == "-f" && following == "none": // swipl's way to load no file of settings
			i++
		case arg != "-f":
			ours = append(ours, arg)
		}
	}
	if !found {
		return nil
	}
	command := "chessprolog"
	for _, arg := range append(ours, args[end:]...) {
		command += " " + shellWord(arg)
	}
	return fmt.Errorf("-q needs a query after it, and does not mean quiet as in SWI-Prolog; write: %s", command)
}

func isFlagOrFile(arg string) bool {
	if !strings.HasPrefix(arg, "-") {
		return strings.HasSuffix(arg, ".pl") && !strings.ContainsAny(arg, " (=")
	}
	return regexp.MustCompile(`^(-[a-zA-Z]|--[a-z][-a-z_]*(=\S*)?)$`).MatchString(arg)
}

// shellWord quotes arg for a shell. It prefers double quotes, which Windows understands too.
func shellWord(arg string) string {
	switch {
	case regexp.MustCompile(`^[-\w./=:]+$`).MatchString(arg):
		return arg
	case !strings.ContainsAny(arg, "\"$`\\!"):
		return `"` + arg + `"`
	}
	return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
}
