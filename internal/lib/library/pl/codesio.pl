% Reading and writing lists of codes

% The names with chars are older, and they too give codes.

%!  with_output_to_codes(:Goal, -Codes) is semidet.
%!  with_output_to_chars(:Goal, -Codes) is semidet.
%!  format_to_codes(+Format, +Arguments, -Codes) is det.
%!  format_to_chars(+Format, +Arguments, -Codes) is det.
%!  write_to_codes(+Term, -Codes) is det.
%!  write_to_chars(+Term, -Codes) is det.
%!  write_term_to_codes(+Term, -Codes, +Options) is det.
%!  atom_to_chars(+Atom, -Codes) is det.
%!  number_to_chars(+Number, -Codes) is det.
%
%   Codes are what Goal, format/2, write/1 or write_term/2 would write.
%
%   ?- write_to_codes(e-4, L).
%   L = [101,45,52]
with_output_to_codes(Goal, Codes) :- with_output_to(codes(Codes), Goal).
with_output_to_chars(Goal, Codes) :- with_output_to(codes(Codes), Goal).
format_to_codes(Format, Arguments, Codes) :- format(codes(Codes), Format, Arguments).
format_to_chars(Format, Arguments, Codes) :- format(codes(Codes), Format, Arguments).
write_to_codes(Term, Codes) :- format(codes(Codes), "~w", [Term]).
write_to_chars(Term, Codes) :- write_to_codes(Term, Codes).
write_term_to_codes(Term, Codes, Options) :- format(codes(Codes), "~W", [Term,Options]).
atom_to_chars(Atom, Codes) :- write_to_codes(Atom, Codes).
number_to_chars(Number, Codes) :- write_to_codes(Number, Codes).

%!  read_from_codes(+Codes, -Term) is det.
%!  read_from_chars(+Codes, -Term) is det.
%!  read_term_from_codes(+Codes, -Term, +Options) is det.
%!  read_term_from_chars(+Codes, -Term, +Options) is det.
%!  open_codes_stream(+Codes, -Stream) is det.
%!  open_chars_stream(+Codes, -Stream) is det.
%
%   Reads a term from Codes, or opens a stream on them.
%
%   ?- read_from_codes(`e2-e4.`, Move).
%   Move = e2-e4
read_from_codes(Codes, Term) :- read_term_from_atom(Codes, Term, []).
read_from_chars(Codes, Term) :- read_term_from_atom(Codes, Term, []).
read_term_from_codes(Codes, Term, Options) :- read_term_from_atom(Codes, Term, Options).
read_term_from_chars(Codes, Term, Options) :- read_term_from_atom(Codes, Term, Options).
open_codes_stream(Codes, Stream) :- open_string(Codes, Stream).
open_chars_stream(Codes, Stream) :- open_string(Codes, Stream).

%!  utf8_codes(?Codes)// is semidet.
%
%   The bytes that UTF-8 makes of Codes.
%
%   ?- phrase(utf8_codes(`é`), L).
%   L = [195,169]
utf8_codes([Code|Codes]) -->
    (   { var(Code) }
    ->  decoded(Code)
    ;   encoded(Code)
    ),
    !,
    utf8_codes(Codes).
utf8_codes([]) --> [].

% form(?Followers, ?Mark, ?Limit): a code below Limit takes a byte that starts with Mark, and that many more.
form(0, 0x00, 0x80).
form(1, 0xC0, 0x800).
form(2, 0xE0, 0x10000).
form(3, 0xF0, 0x200000).

encoded(Code) -->
    {   form(Followers, Mark, Limit),
        Code < Limit,
        First is Mark + (Code >> (6 * Followers)),
        findall(Byte, follower(Followers, Code, Byte), Bytes)
    },
    string([First|Bytes]).

follower(Followers, Code, Byte) :-
    between(1, Followers, Place),
    Byte is 0x80 + ((Code >> (6 * (Followers - Place))) /\ 0x3F).

decoded(Code) -->
    [First],
    {   form(Followers, Mark, Limit),
        Top is First - Mark,
        Top >= 0,
        Top << (6 * Followers) < Limit,
        length(Bytes, Followers)
    },
    string(Bytes),
    { foldl(add_follower, Bytes, Top, Code) }.

add_follower(Byte, Code0, Code) :-
    Byte >> 6 =:= 2,
    Code is (Code0 << 6) + (Byte /\ 0x3F).
