package library

import "strings"

// The ISO builtins that SWI-Prolog refuses to redefine, each with its arities. A space comes before each.
// The pure ones only test and bind.
const (
	pureBuiltins = `
 true/0 fail/0 false/0 =/2 \=/2 ==/2 \==/2 is/2 </2 >/2 =</2 >=/2 =:=/2 =\=/2 @</2 @>/2 @=</2 @>=/2
 var/1 nonvar/1 atom/1 number/1 atomic/1 compound/1 integer/1 float/1 callable/1
`

	otherStandardBuiltins = `
 !/0 ,/2 ;/2 ->/2 *->/2 \+/1 :/2 [|]/2 call/12345678 once/1 repeat/0 catch/3 throw/1 halt/01
 findall/3 bagof/3 setof/3 phrase/23 compare/3 ground/1 acyclic_term/1 unify_with_occurs_check/2 subsumes_term/2
 functor/3 arg/3 =../2 copy_term/2 term_variables/2 numbervars/3 length/2 sort/2 keysort/2
 asserta/1 assertz/1 retract/1 retractall/1 abolish/1 clause/2 current_predicate/1 predicate_property/2
 dynamic/1 discontiguous/1 multifile/1 initialization/1 op/3 current_op/3 set_prolog_flag/2 current_prolog_flag/2
 atom_length/2 atom_concat/3 sub_atom/5 atom_chars/2 atom_codes/2 char_code/2 number_chars/2 number_codes/2
 open/34 close/12 current_input/1 current_output/1 set_input/1 set_output/1 flush_output/01 at_end_of_stream/01
 stream_property/2 set_stream_position/2 nl/01 get_char/12 get_code/12 get_byte/12 peek_char/12 peek_code/12 peek_byte/12
 put_char/12 put_code/12 put_byte/12 read/12 read_term/23 write/12 writeq/12 write_canonical/12 write_term/23
`
)

// Classify says whether a predicate is an ISO builtin, and whether it is a pure one.
func Classify(name string, arity int) (protected, pure bool) {
	pure = listed(pureBuiltins, name, arity)
	return pure || listed(otherStandardBuiltins, name, arity), pure
}

func listed(list, name string, arity int) bool {
	_, rest, found := strings.Cut(list, " "+name+"/")
	return found && arity < 10 && strings.ContainsRune(rest[:strings.IndexAny(rest, " \n")], rune('0'+arity))
}
