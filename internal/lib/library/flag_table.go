package library

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/clpfd"
	"chessprolog/internal/lib/inout"
)

// Each flag of SWI-Prolog is in one of the four groups below, so that none is accepted and then ignored.
// Any other name is a flag of the program's own.

// workingFlag is a flag that has its effect. Some belong to a module, which is then the scope.
type workingFlag struct {
	get func() term.Term
	set func(value term.Term)
}

func workingFlags(m *machine.Machine, scope *machine.Scope) map[string]workingFlag {
	preferences := inout.PreferencesOf(m)
	occursChecks := []string{"false", "true", "error"} // in the order of term.OccursCheck
	unknowns := []string{"error", "warning", "fail"}   // in the order of machine.Unknown
	return map[string]workingFlag{
		"double_quotes": quotesFlag("double_quotes", &m.Syntax.DoubleQuotes, "string", "codes", "chars", "atom"),
		"back_quotes":   quotesFlag("back_quotes", &m.Syntax.BackQuotes, "string", "codes", "chars"),
		"occurs_check": {
			get: func() term.Term { return term.NewAtom(occursChecks[m.OccursCheck()]) },
			set: func(value term.Term) {
				m.SetOccursCheck(term.OccursCheck(flagChoice("occurs_check", value, occursChecks...)))
			},
		},
		"unknown": {
			get: func() term.Term { return term.NewAtom(unknowns[scope.Unknown]) },
			set: func(value term.Term) { scope.Unknown = machine.Unknown(flagChoice("unknown", value, unknowns...)) },
		},
		"encoding": {
			get: func() term.Term { return term.NewAtom(string(m.Streams.Encoding)) },
			set: func(value term.Term) { m.Streams.Encoding = inout.MustEncoding(value) },
		},
		"clpfd_monotonic": {
			get: func() term.Term { return term.Bool(clpfd.Monotonic(m)) },
			set: func(value term.Term) { clpfd.SetMonotonic(m, flagIsOn(value)) },
		},
		"prefer_rationals": {
			get: func() term.Term { return term.Bool(m.Arith.PreferRationals) },
			set: func(value term.Term) { m.Arith.PreferRationals = flagIsOn(value) },
		},
		"stack_limit": {
			get: func() term.Term { return term.Int(m.StackLimit()) },
			set: func(value term.Term) { setStackLimit(m, value) },
		},
		"debug": {
			get: func() term.Term { return term.Bool(preferences.Debug) },
			set: func(value term.Term) { switchDebugger(m, flagIsOn(value)) },
		},
		"color_term": {
			get: func() term.Term { return term.Bool(!preferences.NoColour && m.Streams.UserOut.IsTerminal()) },
			set: func(value term.Term) { preferences.NoColour = !flagIsOn(value) },
		},
		"verbose": {
			get: func() term.Term {
				if preferences.Silent {
					return term.NewAtom("silent")
				}
				return term.NewAtom("normal")
			},
			set: func(value term.Term) { preferences.Silent = flagChoice("verbose", value, "silent", "normal") == 0 },
		},
		"print_write_options":  writeOptionsFlag(m, &preferences.PrintOptions, "portray", "numbervars", "quoted"),
		"answer_write_options": writeOptionsFlag(m, &preferences.AnswerOptions, "quoted", "numbervars"),
	}
}

func quotesFlag(name string, quotes *syntax.Quotes, allowed ...string) workingFlag {
	return workingFlag{
		get: func() term.Term { return term.NewAtom(string(*quotes)) },
		set: func(value term.Term) { *quotes = syntax.Quotes(allowed[flagChoice(name, value, allowed...)]) },
	}
}

// writeOptionsFlag holds options of write_term/2. Until it is set, those that are named are true.
func writeOptionsFlag(m *machine.Machine, options *term.Term, defaults ...string) workingFlag {
	return workingFlag{
		get: func() term.Term {
			if *options != nil {
				return *options
			}
			var items []term.Term
			for _, name := range defaults {
				items = append(items, term.Make(name, term.True))
			}
			return term.List(items...)
		},
		set: func(value term.Term) {
			inout.StyleOf(m, value) // a bad option is an error now, and not at the next write
			*options = m.Copy(value)
		},
	}
}

func switchDebugger(m *machine.Machine, on bool) {
	switch was := inout.PreferencesOf(m).Debug; {
	case on && !was:
		m.Once(term.NewAtom("debug"))
	case !on && was:
		m.Once(term.NewAtom("nodebug"))
	}
}

// flagChoice returns the place of value among those that the flag allows.
func flagChoice(name string, value term.Term, allowed ...string) int {
	atom, _ := term.Deref(value).(term.Atom)
	at := slices.Index(allowed, atom.String())
	if at < 0 {
		panic(term.DomainError("flag_value", term.Pair(term.Plus, term.NewAtom(name), value)).
			Because("the flag " + name + " is one of " + strings.Join(allowed, ", ")))
	}
	return at
}

func flagIsOn(value term.Term) bool {
	atom, _ := term.Deref(value).(term.Atom)
	switch atom.String() {
	case "true", "on":
		return true
	case "false", "off":
		return false
	}
	panic(term.TypeError("bool", value))
}

// tuningFlags choose how SWI-Prolog compiles and collects.
// Either value promises the same answers, which holds here too.
const tuningFlags = `gc gc_thread generate_debug_info last_call_optimisation optimise optimise_unify
	clpfd_goal_expansion`

// fixedFlags are true of this system. Any other value would need what it lacks.
var fixedFlags = sync.OnceValue(func() map[string]term.Term {
	flags := map[string]term.Term{
		"max_integer":         term.Int(math.MaxInt64),
		"min_integer":         term.Int(math.MinInt64),
		"max_procedure_arity": term.Int(machine.MaxArity),
		"max_char_code":       term.Int(0x10FFFF),
		"float_max":           term.Float(math.MaxFloat64),
		"float_min":           term.Float(0x1p-1022),
		"cpu_count":           term.Int(1),
		"version":             term.Int(90004),
		"version_data":        term.Make("swi", term.Int(9), term.Int(0), term.Int(4), term.Nil),
	}
	for value, names := range map[string]string{
		"true": `autoload character_escapes fileerrors report_error warn_override_implicit_import`,
		"false": `allow_dot_in_atom allow_variable_name_as_functor bounded char_conversion
			clpb_monotonic debug_on_error file_name_variables iso protect_static_code
			quasi_quotations table_incremental table_shared table_subsumptive threads toplevel_print_anon
			toplevel_print_factorized toplevel_residue_vars traditional var_prefix verbose_autoload
			verbose_file_search`,
		"error":         "determinism_error float_overflow float_undefined float_zero_div",
		"ignore":        "float_underflow write_attributes",
		"print":         "on_error on_warning",
		"silent":        "user_flags verbose_load",
		"swi":           "dialect emulated_dialect",
		"backtracking":  "toplevel_mode",
		"compatibility": "rational_syntax",
		"determinism":   "prompt_alternatives_on",
		"to_nearest":    "float_rounding",
		"toward_zero":   "integer_rounding_function",
		"unbounded":     "max_arity",
		"user":          "access_level",
	} {
		for name := range strings.FieldsSeq(names) {
			flags[name] = term.NewAtom(value)
		}
	}
	// As in SWI-Prolog, the flag of the other system does not exist.
	if runtime.GOOS == "windows" {
		flags["windows"] = term.True
	} else {
		flags["unix"] = term.True
	}
	return flags
})

// missingFlags have no value here, and cannot be given one.
const missingFlags = `abi_version address_bits agc_close_streams agc_margin answer_format arch c_cc c_cflags
	c_ldflags c_libplso c_libs character_escapes_unicode clpb_residuals clpfd_propagation cmake_build_type
	colon_sets_calling_context compile_meta_arguments compiled_at debug_on_interrupt debug_term_position
	debugger_show_context debugger_write_options editor emacs_inferior_process error_ambiguous_stream_pair
	executable executable_format file_name_case_handling file_search_cache_time float_format float_max_integer
	gmp_version heartbeat history home large_files libswipl malloc max_answers_for_subgoal
	max_answers_for_subgoal_action max_rational_size max_rational_size_action max_table_answer_size
	max_table_answer_size_action max_table_subgoal_size max_table_subgoal_size_action max_tagged_integer
	message_context message_language min_tagged_integer mitigate_spectre open_shared_object optimise_debug
	os_argv packs path_max pid pipe portable_vmi posix_shell qcompile query_debug_settings resource_database
	sandboxed_load shared_home shared_object_extension shared_object_search_path shared_table_space shift_check
	signals stream_type_check system_thread_id table_monotonic table_space timezone tmp_dir
	toplevel_extra_white_line toplevel_goal toplevel_list_wfs_residual_program toplevel_name_variables
	toplevel_prompt toplevel_var_size trace_gc tty_control unix unload_foreign_libraries vmi_builtin windows`

func isAmong(names, name string) bool { return slices.Contains(strings.Fields(names), name) }
