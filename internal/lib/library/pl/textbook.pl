% Names from older textbooks

%!  sumlist(+Numbers, -Sum) is det.
%
%   The old name of sum_list/2.
%
%   ?- sumlist([1,2,3], S).
%   S = 6
sumlist(Numbers, Sum) :-
    sum_list(Numbers, Sum).

%!  checklist(:Test/1, ?List) is nondet.
%!  sublist(:Test/1, +List, -Passed) is det.
%
%   The old names of maplist/2 and include/3.
%
%   ?- sublist(atom, [a,1], L).
%   L = [a]
checklist(Test, List) :-
    maplist(Test, List).

sublist(Test, List, Passed) :-
    include(Test, List, Passed).

%!  proper_list(@Term) is semidet.
%
%   The old name of is_list/1.
%
%   ?- member(L, [[a|b],[a]]), proper_list(L).
%   L = [a]
proper_list(Term) :-
    is_list(Term).

%!  merge(+Sorted1, +Sorted2, -Sorted) is det.
%!  merge_set(+Set1, +Set2, -Set) is det.
%
%   Merges two sorted lists. Only merge/3 keeps an item that both have twice.
%
%   ?- merge([1,3], [1,2], L).
%   L = [1,1,2,3]
merge([], Ys, Ys) :-
    !.
merge(Xs, [], Xs) :-
    !.
merge([X|Xs], [Y|Ys], [First|Rest]) :-
    (   X @=< Y
    ->  First = X,
        merge(Xs, [Y|Ys], Rest)
    ;   First = Y,
        merge([X|Xs], Ys, Rest)
    ).

merge_set(Set1, Set2, Set) :-
    ord_union(Set1, Set2, Set).

%!  concat(?Front, ?Back, ?Whole) is nondet.
%!  concat_atom(+Parts, -Atom) is det.
%!  concat_atom(?Parts, +Separator, ?Atom) is semidet.
%
%   The old names of atom_concat/3, atomic_list_concat/2 and
%   atomic_list_concat/3.
%
%   ?- concat_atom([e,4], X).
%   X = e4
concat(Front, Back, Whole) :-
    atom_concat(Front, Back, Whole).

concat_atom(Parts, Atom) :-
    atomic_list_concat(Parts, Atom).

concat_atom(Parts, Separator, Atom) :-
    atomic_list_concat(Parts, Separator, Atom).

%!  string_to_atom(?String, ?Atom) is semidet.
%!  string_to_list(?String, ?Codes) is semidet.
%
%   The old forms of atom_string/2 and string_codes/2.
%
%   ?- string_to_atom("e4", X).
%   X = e4
string_to_atom(String, Atom) :-
    atom_string(Atom, String).

string_to_list(String, Codes) :-
    string_codes(String, Codes).

%!  substring(+String, +Start, +Length, -Part) is semidet.
%
%   Part has Length characters of String from Start, counted from 1.
%
%   ?- substring("knight", 2, 5, S).
%   S = "night"
substring(String, Start, Length, Part) :-
    Before is Start - 1,
    sub_string(String, Before, Length, _, Part).

%!  free_variables(@Term, -Variables) is det.
%!  variant(@Term1, @Term2) is semidet.
%!  genarg(?N, +Term, ?Argument) is nondet.
%!  simple(@Term) is semidet.
%
%   The old names of term_variables/2, =@=, arg/3 and \+ compound(Term).
%
%   ?- genarg(N, f(a, b), b).
%   N = 2
free_variables(Term, Variables) :-
    term_variables(Term, Variables).

variant(Term1, Term2) :-
    Term1 =@= Term2.

genarg(N, Term, Argument) :-
    arg(N, Term, Argument).

simple(Term) :-
    \+ compound(Term).

%!  abs(+X, -Y) is det.
%!  sign(+X, -Y) is det.
%!  sqrt(+X, -Y) is det.
%!  floor(+X, -Y) is det.
%!  ceiling(+X, -Y) is det.
%!  round(+X, -Y) is det.
%!  truncate(+X, -Y) is det.
%!  log(+X, -Y) is det.
%!  log10(+X, -Y) is det.
%!  sin(+X, -Y) is det.
%!  cos(+X, -Y) is det.
%!  tan(+X, -Y) is det.
%!  asin(+X, -Y) is det.
%!  acos(+X, -Y) is det.
%!  atan(+X, -Y) is det.
%!  pow(+X, +Power, -Y) is det.
%
%   Y is the function of that name, applied to X.
%
%   ?- abs(2 - 7, Y).
%   Y = 5
abs(X, Y) :- Y is abs(X).
sign(X, Y) :- Y is sign(X).
sqrt(X, Y) :- Y is sqrt(X).
floor(X, Y) :- Y is floor(X).
ceiling(X, Y) :- Y is ceiling(X).
round(X, Y) :- Y is round(X).
truncate(X, Y) :- Y is truncate(X).
log(X, Y) :- Y is log(X).
log10(X, Y) :- Y is log10(X).
sin(X, Y) :- Y is sin(X).
cos(X, Y) :- Y is cos(X).
tan(X, Y) :- Y is tan(X).
asin(X, Y) :- Y is asin(X).
acos(X, Y) :- Y is acos(X).
atan(X, Y) :- Y is atan(X).
pow(X, Power, Y) :- Y is X ** Power.

%!  is_alpha(?Code) is nondet.
%!  is_alnum(?Code) is nondet.
%!  is_digit(?Code) is nondet.
%!  is_lower(?Code) is nondet.
%!  is_upper(?Code) is nondet.
%!  is_punct(?Code) is nondet.
%!  is_space(?Code) is nondet.
%!  is_white(?Code) is nondet.
%!  is_ascii(?Code) is nondet.
%!  is_cntrl(?Code) is nondet.
%!  is_csym(?Code) is nondet.
%!  is_csymf(?Code) is nondet.
%!  is_graph(?Code) is nondet.
%!  is_print(?Code) is nondet.
%!  is_period(?Code) is nondet.
%!  is_quote(?Code) is nondet.
%!  is_newline(?Code) is nondet.
%!  is_endline(?Code) is nondet.
%
%   Code has that type, as in code_type/2.
%
%   ?- member(C, [a,'1']), is_digit(C).
%   C = '1'
is_alpha(Code) :- code_type(Code, alpha).
is_alnum(Code) :- code_type(Code, alnum).
is_digit(Code) :- code_type(Code, digit).
is_lower(Code) :- code_type(Code, lower).
is_upper(Code) :- code_type(Code, upper).
is_punct(Code) :- code_type(Code, punct).
is_space(Code) :- code_type(Code, space).
is_white(Code) :- code_type(Code, white).
is_ascii(Code) :- code_type(Code, ascii).
is_cntrl(Code) :- code_type(Code, cntrl).
is_csym(Code) :- code_type(Code, csym).
is_csymf(Code) :- code_type(Code, csymf).
is_graph(Code) :- code_type(Code, graph).
is_print(Code) :- code_type(Code, print).
is_period(Code) :- code_type(Code, period).
is_quote(Code) :- code_type(Code, quote).
is_newline(Code) :- code_type(Code, newline).
is_endline(Code) :- code_type(Code, end_of_line).

%!  to_lower(+Code, -Lower) is det.
%!  to_upper(+Code, -Upper) is det.
%!  upper_lower(?Upper, ?Lower) is nondet.
%
%   The codes of a character in its two cases.
%
%   ?- to_upper(0'a, C).
%   C = 65
to_lower(Code, Lower) :-
    code_type(Other, to_lower(Code)),
    Lower = Other.

to_upper(Code, Upper) :-
    code_type(Other, to_upper(Code)),
    Upper = Other.

upper_lower(Upper, Lower) :-
    code_type(Upper, upper(Lower)).

%!  write_ln(+Term) is det.
%!  flush is det.
%!  sformat(-String, +Format) is det.
%!  sformat(-String, +Format, +Arguments) is det.
%
%   The old forms of writeln/1, flush_output/0 and format/3 to a string.
%
%   ?- sformat(S, "~w~w", [e,4]).
%   S = "e4"
write_ln(Term) :- writeln(Term).
flush :- flush_output.
sformat(String, Format) :- format(string(String), Format, []).
sformat(String, Format, Arguments) :- format(string(String), Format, Arguments).

%!  on_exception(?Catcher, :Goal, :Recovery) is nondet.
%!  raise_exception(+Ball) is det.
%!  prolog_flag(?Flag, ?Value) is nondet.
%!  atom_char(?Char, ?Code) is det.
%
%   Quintus Prolog's catch/3, throw/1, current_prolog_flag/2 and char_code/2.
%
%   ?- on_exception(Ball, raise_exception(check), true).
%   Ball = check
on_exception(Catcher, Goal, Recovery) :- catch(Goal, Catcher, Recovery).
raise_exception(Ball) :- throw(Ball).
prolog_flag(Flag, Value) :- current_prolog_flag(Flag, Value).
atom_char(Char, Code) :- char_code(Char, Code).

%!  mode(+Modes) is det.
%
%   A declaration for older compilers, which is ignored.
%
%   ?- mode(move(+, -)), X = done.
%   X = done
mode(_).

%!  'C'(?List, ?Item, ?Rest) is semidet.
%
%   List is [Item|Rest]. Older translations of grammar rules call it.
%
%   ?- 'C'([a,b], X, L).
%   X = a, L = [b]
'C'([Item|Rest], Item, Rest).

%!  expects_dialect(+Dialect) is det.
%
%   A declaration of the system that a file is for. Only swi is accepted.
%
%   ?- expects_dialect(swi), X = done.
%   X = done
expects_dialect(Dialect) :-
    must_be(oneof([swi]), Dialect).
