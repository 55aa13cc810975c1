package session

import "github.com/spf13/pflag"

// AddFlags defines the flags of every command that runs a program. The result is the value of --bare.
func (j *Job) AddFlags(flags *pflag.FlagSet) (bare *bool) {
	j.MaxMemory = 1 << 30
	flags.BoolVar(&j.Trace, "trace", false, "print every port of the queries to standard error")
	flags.DurationVar(&j.Timeout, "timeout", 0, "stop after this `TIME`, such as 5s")
	flags.Var((*Size)(&j.MaxMemory), "max-memory", "the most memory to use, as a `SIZE` such as 512MB")
	flags.Int64Var(&j.MaxInferences, "max-inferences", 0, "stop a query after `N` calls")
	flags.BoolVar(&j.Sandbox, "sandbox", false, "keep the program from files and the environment")
	bare = flags.Bool("bare", false, "leave out show.pl, facts.pl and the chess builtins")
	flags.BoolVar(&j.NoCompile, "no-compile", false, "keep hot predicates on ichiban's VM")
	flags.BoolVar(&j.CompileAtOnce, "compile-at-once", false, "compile each predicate on its first call, to test the compiler")
	return bare
}
