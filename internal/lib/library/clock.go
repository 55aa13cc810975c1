package library

import (
	"context"
	"runtime/metrics"
	"time"

	"chessprolog/internal/engine/arith"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var clockBuiltins = []machine.Builtin{
	{
		Modes:   "get_time(-Seconds) is det",
		Doc:     "Seconds is the time since the start of 1970, as a float.",
		Example: "get_time(_T), Sign is sign(_T)",
		Output:  "Sign = 1.0",
		Func:    getTime,
	},
	{
		Modes:   "sleep(+Seconds) is det",
		Doc:     "Waits that long.",
		Example: "sleep(0.001), X = awake",
		Output:  "X = awake",
		Func:    sleep,
	},
	{
		Modes: "statistics(+Key, -Value) is semidet",
		Doc: "Reads cputime or epoch (seconds), inferences, memory ([Bytes,Free]), or runtime or " +
			"walltime ([Milliseconds,SinceLastRead]).",
		Example: "statistics(inferences, _N), Sign is sign(_N)",
		Output:  "Sign = 1",
		Func:    statistics,
	},
	{
		Modes:   "garbage_collect is det",
		Doc:     "Does nothing: memory is reclaimed as it is needed.",
		Example: "garbage_collect, X = done",
		Output:  "X = done",
		Func:    alwaysTrue,
	},
}

var processStart = time.Now()

func unixSeconds(t time.Time) term.Float { return term.Float(t.UnixMicro()) / 1e6 }

func getTime(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[0], unixSeconds(time.Now()))
}

func sleep(m *machine.Machine, args []term.Term) bool {
	if !term.IsNumber(args[0]) {
		panic(term.TypeError("float", args[0]))
	}
	const century = 100 * 365 * 24 * 3600 // any longer would overflow a Duration
	seconds := m.Arith.Eval(term.Make("float", term.Make("min", args[0], term.Int(century)))).(term.Float)
	// What was written before the pause is meant to be seen during it.
	_ = m.Streams.UserOut.Flush()
	timer := time.NewTimer(time.Duration(max(seconds, 0) * term.Float(time.Second)))
	defer timer.Stop()
	select {
	case <-timer.C:
		return true
	case <-m.Context().Done():
		panic(context.Cause(m.Context()))
	}
}

// lastReadings holds what each of the clocks that report a difference said last.
type lastReadings struct{ runtime, walltime, realTime int64 }

func lap(last *int64, now int64) term.Term {
	since := now - *last
	*last = now
	return term.List(term.Int(now), term.Int(since))
}

func statistics(m *machine.Machine, args []term.Term) bool {
	last := machine.State[lastReadings](m)
	var value term.Term
	switch term.MustAtom(args[0]).String() {
	case "cputime", "process_cputime":
		value = term.Float(arith.CPUTime().Seconds())
	case "inferences":
		value = term.Int(m.Inferences)
	case "runtime":
		value = lap(&last.runtime, arith.CPUTime().Milliseconds())
	case "walltime":
		value = lap(&last.walltime, time.Since(processStart).Milliseconds())
	case "real_time":
		value = lap(&last.realTime, time.Now().Unix())
	case "epoch", "process_epoch":
		value = unixSeconds(processStart)
	case "memory", "core", "global_stack":
		used := memoryInUse()
		value = term.List(used, max(term.Int(m.MaxMemory)-used, -1))
	case "stack", "globalused", "heapused":
		value = memoryInUse()
	case "stack_limit":
		value = term.Int(m.StackLimit())
	default:
		panic(term.DomainError("statistics_key", args[0]))
	}
	return m.Unify(args[1], value)
}

func memoryInUse() term.Int {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return term.Int(sample[0].Value.Uint64())
}
