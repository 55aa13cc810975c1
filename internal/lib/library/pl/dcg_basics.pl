% Grammar rules for text

% These rules work on lists of character codes.

%!  string(-Codes)// is nondet.
%
%   Any text: at first none, and on backtracking ever more.
%
%   ?- phrase((string(_Cs), "-", remainder(_)), `e2-e4`), atom_codes(A, _Cs).
%   A = e2
string([]) --> [].
string([Code|Codes]) --> [Code], string(Codes).

%!  string_without(+Stops, -Codes)// is det.
%
%   All the text before the first of the Stops, or up to the end. A list
%   of Stops is taken as it is, so characters stop a list of characters.
%
%   ?- phrase(string_without(",", _Cs), `e4,e5`, _), atom_codes(A, _Cs).
%   A = e4
string_without(Stops, Codes) -->
    {   atomic(Stops)
    ->  string_codes(Stops, List)
    ;   List = Stops
    },
    until(List, Codes).

until(Stops, [Code|Codes]) --> [Code], { \+ memberchk(Code, Stops) }, !, until(Stops, Codes).
until(_, []) --> [].

%!  remainder(-Codes)// is det.
%
%   All the text that is left.
%
%   ?- phrase(("a", remainder(L)), `ab`).
%   L = [98]
remainder(Codes, Codes, []).

%!  eos// is semidet.
%!  eol// is semidet.
%
%   The end of the text. eol//0 also takes the end of a line.
%
%   ?- phrase((integer(N), eol), `8\n`).
%   N = 8
eos([], []).

eol --> "\n", !.
eol --> "\r\n", !.
eol --> eos.

%!  blank// is semidet.
%!  blanks// is det.
%!  white// is semidet.
%!  whites// is det.
%
%   One blank character, or as many as there are. The white ones are
%   the space and the tab; blanks include the ends of lines.
%
%   ?- phrase((blanks, integer(N)), ` \n 8`).
%   N = 8
blank --> known(space, _).

blanks --> blank, !, blanks.
blanks --> [].

white --> known(white, _).

whites --> white, !, whites.
whites --> [].

known(Type, Code) --> [Code], { nonvar(Code), code_type(Code, Type) }.

%!  blanks_to_nl// is semidet.
%
%   Blanks up to and with the end of the line, or to the end of the text.
%
%   ?- phrase((blanks_to_nl, integer(N)), `  \n8`).
%   N = 8
blanks_to_nl --> "\n", !.
blanks_to_nl --> blank, !, blanks_to_nl.
blanks_to_nl --> eos.

%!  nonblank(?Code)// is nondet.
%!  nonblanks(?Codes)// is det.
%
%   One visible character, or as many as there are.
%
%   ?- phrase(nonblanks(_Cs), `Nf3+ e5`, _), atom_codes(A, _Cs).
%   A = 'Nf3+'
nonblank(Code) --> [Code], { code_type(Code, graph) }.

nonblanks([Code|Codes]) --> nonblank(Code), !, nonblanks(Codes).
nonblanks([]) --> [].

%!  alpha_to_lower(?Lower)// is semidet.
%
%   A letter of either case, whose lower case has the code Lower.
%
%   ?- phrase(alpha_to_lower(_C), `K`), char_code(A, _C).
%   A = k
alpha_to_lower(Lower) -->
    [Code],
    {   var(Code)
    ->  Code = Lower
    ;   code_type(Code, alpha),
        code_type(Code, to_upper(Lower))
    }.

%!  digit(?Code)// is nondet.
%!  digits(?Codes)// is det.
%
%   One decimal digit, or as many as there are.
%
%   ?- phrase(digits(L), `12`).
%   L = [49,50]
digit(Code) --> [Code], { code_type(Code, digit) }.

digits([Code|Codes]) --> digit(Code), !, digits(Codes).
digits([]) --> [].

%!  integer(?N)// is semidet.
%!  float(?N)// is semidet.
%!  number(?N)// is semidet.
%
%   A number of that type, with an optional sign. If N is known, the text
%   is what write/1 makes of it.
%
%   ?- phrase(number(N), `-1.5`).
%   N = -1.5
integer(N) --> { nonvar(N) }, !, formatted("~d", N).
integer(N) --> signed_digits(Codes), { number_codes(N, Codes) }.

float(N) --> number(N), { float(N) }.

number(N) --> { nonvar(N) }, !, { must_be(number, N) }, atom(N).
number(N) -->
    signed_digits(Whole),
    fraction(Fraction),
    exponent(Exponent),
    {   append([Whole,Fraction,Exponent], Codes),
        number_codes(N, Codes)
    }.

formatted(Format, Value, Text, Rest) :-
    format(codes(Text, Rest), Format, [Value]).

signed_digits(Codes) --> sign(Codes, [First|Rest]), digits([First|Rest]).

sign([0'-|Codes], Codes) --> "-", !.
sign(Codes, Codes) --> "+", !.
sign(Codes, Codes) --> [].

fraction([0'.,First|Rest]) --> ".", digit(First), !, digits(Rest).
fraction([]) --> [].

exponent([0'e|Codes]) --> ( "e" ; "E" ), !, signed_digits(Codes).
exponent([]) --> [].

%!  xdigit(?Weight)// is nondet.
%!  xdigits(?Weights)// is det.
%!  xinteger(?N)// is semidet.
%
%   One hexadecimal digit, as many as there are, or the number they make.
%
%   ?- phrase(xinteger(N), `ff`).
%   N = 255
xdigit(Weight) --> [Code], { code_type(Code, xdigit(Weight)) }.

xdigits([Weight|Weights]) --> xdigit(Weight), !, xdigits(Weights).
xdigits([]) --> [].

xinteger(N) --> { nonvar(N) }, !, formatted("~16r", N).
xinteger(N) -->
    sign(Sign, []),
    xdigit(First),
    xdigits(Rest),
    {   foldl(next_xdigit, Rest, First, Size),
        (   Sign == []
        ->  N = Size
        ;   N is -Size
        )
    }.

next_xdigit(Weight, N0, N) :-
    N is 16 * N0 + Weight.

%!  atom(+Atom)// is semidet.
%
%   The text of Atom.
%
%   ?- phrase(atom(ab), L).
%   L = [97,98]
atom(Atom) -->
    { must_be(nonvar, Atom) },
    formatted("~w", Atom).

%!  prolog_var_name(-Name)// is semidet.
%
%   The name of a Prolog variable.
%
%   ?- phrase(prolog_var_name(A), `Row1`).
%   A = 'Row1'
prolog_var_name(Name) -->
    [First],
    { code_type(First, prolog_var_start) },
    !,
    name_codes(Rest),
    { atom_codes(Name, [First|Rest]) }.

name_codes([Code|Codes]) --> known(prolog_identifier_continue, Code), !, name_codes(Codes).
name_codes([]) --> [].
