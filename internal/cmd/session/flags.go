package session

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"chessprolog/internal/cmd/system"
	"chessprolog/internal/launch"
	"chessprolog/internal/text"
	"chessprolog/prolog"
)

// Flags are the flags of one command. Every command declares its own here, and gets --help and --version.
type Flags struct {
	*pflag.FlagSet
	usage         string
	beforeParsing func(args []string) error // may be nil
}

// NewFlags starts the flags of a command, such as "chessprolog check". Its help is usage, and then the flags in order.
func NewFlags(command, usage string) *Flags {
	set := pflag.NewFlagSet(command, pflag.ContinueOnError)
	set.SortFlags, set.Usage = false, func() {}
	return &Flags{FlagSet: set, usage: usage}
}

// Run parses args, has check say what is wrong with them, and then runs the command. It returns the exit status.
func (f *Flags) Run(args []string, check func() error, run func() int) int {
	help := f.BoolP("help", "h", false, "show this help")
	version := f.Bool("version", false, "show the version")
	err := f.parse(args)
	switch {
	case err != nil:
	case *help:
		return Print(f.help())
	case *version:
		return Print(Version() + "\n")
	default:
		err = check()
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "error: %s\n  hint: %s --help shows the usage\n", text.Printable(err.Error()), f.Name())
		return StatusError
	}
	return run()
}

func (f *Flags) parse(args []string) error {
	if f.beforeParsing != nil {
		if err := f.beforeParsing(args); err != nil {
			return err
		}
	}
	return f.Parse(args)
}

// help lists a switch by its name alone, where pflag would add [=true|false].
func (f *Flags) help() string {
	f.VisitAll(func(flag *pflag.Flag) {
		if flag.Value.Type() == "bool" {
			flag.Value = plainSwitch{flag.Value}
		}
	})
	return f.usage + "\nFlags:\n" + f.FlagUsages()
}

// plainSwitch hides the method by which pflag knows a boolean flag.
type plainSwitch struct{ pflag.Value }

// AddBare defines --bare. The result gives those of the libraries that the command line asks for.
func (f *Flags) AddBare(libraries []prolog.Library) (chosen func() []prolog.Library) {
	bare := f.Bool("bare", false, "leave out show.pl, facts.pl and the chess builtins")
	return func() []prolog.Library {
		if *bare {
			return launch.Bare(libraries)
		}
		return libraries
	}
}

// Colour reports whether diagnostics may use terminal escapes.
func Colour() bool {
	return term.IsTerminal(int(os.Stderr.Fd())) && system.EnableEscapes(os.Stderr) && os.Getenv("NO_COLOR") == ""
}

// released is the version of a release, such as v1.2.0. The linker sets it: see .goreleaser.yaml.
var released string

// Version returns what --version prints.
func Version() string {
	if released != "" {
		return "chessprolog " + released
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return "chessprolog " + info.Main.Version
	}
	return "chessprolog (devel)"
}

// Print writes the whole output of a command, such as its help, and returns the exit status.
func Print(text string) int {
	if _, err := os.Stdout.WriteString(text); err != nil && !readerLeft(err) {
		fmt.Fprintln(os.Stderr, "error: cannot write the output:", errors.Unwrap(err))
		return StatusError
	}
	return 0
}
