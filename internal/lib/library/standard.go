package library

import (
	"strconv"
	"strings"

	"chessprolog/internal/engine/machine"
)

// The ISO builtins that SWI-Prolog refuses to redefine. A space comes before each. The pure ones only test and bind.
const (
	pureBuiltins = `
 true/0 fail/0 false/0 =/2 \=/2 ==/2 \==/2 is/2 </2 >/2 =</2 >=/2 =:=/2 =\=/2 @</2 @>/2 @=</2 @>=/2
 var/1 nonvar/1 atom/1 number/1 atomic/1 compound/1 integer/1 float/1 callable/1
`

	otherStandardBuiltins = `
 !/0 ,/2 ;/2 ->/2 *->/2 \+/1 :/2 [|]/2 call/1 call/2 call/3 call/4 call/5 call/6 call/7 call/8 once/1 repeat/0 catch/3
 throw/1 halt/0 halt/1 findall/3 bagof/3 setof/3 phrase/2 phrase/3 compare/3 ground/1 acyclic_term/1
 unify_with_occurs_check/2 subsumes_term/2 functor/3 arg/3 =../2 copy_term/2 term_variables/2 numbervars/3 length/2
 sort/2 keysort/2 asserta/1 assertz/1 retract/1 retractall/1 abolish/1 clause/2 current_predicate/1
 predicate_property/2 dynamic/1 discontiguous/1 multifile/1 initialization/1 op/3 current_op/3 set_prolog_flag/2
 current_prolog_flag/2 atom_length/2 atom_concat/3 sub_atom/5 atom_chars/2 atom_codes/2 char_code/2 number_chars/2
 number_codes/2 open/3 open/4 close/1 close/2 current_input/1 current_output/1 set_input/1 set_output/1 flush_output/0
 flush_output/1 at_end_of_stream/0 at_end_of_stream/1 stream_property/2 set_stream_position/2 nl/0 nl/1 get_char/1
 get_char/2 get_code/1 get_code/2 get_byte/1 get_byte/2 peek_char/1 peek_char/2 peek_code/1 peek_code/2 peek_byte/1
 peek_byte/2 put_char/1 put_char/2 put_code/1 put_code/2 put_byte/1 put_byte/2 read/1 read/2 read_term/2 read_term/3
 write/1 write/2 writeq/1 writeq/2 write_canonical/1 write_canonical/2 write_term/2 write_term/3
`
)

// repeatableBuiltins are the others that only test and bind, as far as conditions commonly use them.
const repeatableBuiltins = `
 compare/3 ground/1 is_list/1 string/1 attvar/1 get_attr/3 =@=/2 \=@=/2 functor/3 arg/3 =../2 memberchk/2 succ/2 plus/3
 atom_length/2 atom_codes/2 atom_chars/2 char_code/2 atom_number/2 sort/2 msort/2 nb_getval/2 b_getval/2
`

// Classify says what the machine may assume of a standard predicate.
func Classify(name string, arity int) machine.Class {
	indicator := " " + name + "/" + strconv.Itoa(arity)
	if strings.Contains(pureBuiltins, indicator) {
		return machine.Class{Protected: true, Repeatable: true, Pure: true}
	}
	return machine.Class{
		Protected:  strings.Contains(otherStandardBuiltins, indicator),
		Repeatable: strings.Contains(repeatableBuiltins, indicator),
	}
}
