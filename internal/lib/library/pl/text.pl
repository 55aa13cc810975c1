% More text

%!  normalize_space(+Output, +Text) is det.
%
%   Trims Text and puts one space between its words. Output is atom(A),
%   string(S), codes(Cs), chars(Cs) or a stream.
%
%   ?- normalize_space(atom(A), "  white   king ").
%   A = 'white king'
normalize_space(Output, Text) :-
    string_concat(Text, "", String),
    Blanks = " \t\n\r\v\f",
    split_string(String, Blanks, Blanks, Words),
    atomics_to_string(Words, " ", Normal),
    (   Output == current_output
    ->  write(Normal)
    ;   format(Output, "~w", [Normal])
    ).

%!  string_lines(?String, ?Lines) is det.
%
%   String is the Lines, each followed by a newline.
%
%   ?- string_lines("e4\ne5\n", L).
%   L = ["e4","e5"]
string_lines(String, Lines) :-
    (   var(String)
    ->  append([Lines,[""]], Parts),
        atomics_to_string(Parts, "\n", String)
    ;   split_string(String, "\n", "\r", Parts),
        (   append(Complete, [""], Parts)
        ->  Lines = Complete
        ;   Lines = Parts
        )
    ).

%!  text_concat(?Front, ?Back, ?Whole) is nondet.
%
%   As atom_concat/3 for any text. What it makes is a string if an
%   argument is, or else a list if an argument is, or else an atom.
%
%   ?- text_concat("e", 4, X).
%   X = "e4"
text_concat(Front, Back, Whole) :-
    Texts = [Front,Back,Whole],
    once(( member(Kind, [string,chars,codes]),
           member(Text, Texts),
           Text \== [],
           is_of_type(Kind, Text)
         ; Kind = atom
         )),
    maplist(known_string, Texts, [FrontString,BackString,WholeString]),
    string_concat(FrontString, BackString, WholeString),
    maplist(fill_in(Kind), Texts, [FrontString,BackString,WholeString]).

known_string(Text, String) :-
    (   var(Text)
    ->  true
    ;   atom_string(Text, String)
    ).

fill_in(Kind, Text, String) :-
    (   var(Text)
    ->  string_as(Kind, String, Text)
    ;   atom_string(Text, String)
    ).

string_as(string, String, String).
string_as(atom, String, Atom) :- atom_string(Atom, String).
string_as(chars, String, Chars) :- string_chars(String, Chars).
string_as(codes, String, Codes) :- string_codes(String, Codes).

%!  atomic_concat(+Front, +Back, -Atom) is det.
%
%   Atom is the text of the two atomic terms.
%
%   ?- atomic_concat(e, 4, X).
%   X = e4
atomic_concat(Front, Back, Atom) :-
    atomic_list_concat([Front,Back], Atom).

%!  atom_prefix(+Atom, +Prefix) is semidet.
%
%   Atom starts with Prefix.
%
%   ?- member(X, [rook,knight]), atom_prefix(X, kn).
%   X = knight
atom_prefix(Atom, Prefix) :-
    sub_atom(Atom, 0, _, _, Prefix).

%!  sub_atom_icasechk(+Atom, ?Before, +Part) is semidet.
%
%   Part stands in Atom after Before characters, if case is ignored.
%
%   ?- sub_atom_icasechk('White King', B, king).
%   B = 6
sub_atom_icasechk(Atom, Before, Part) :-
    lower_text(Atom, Text),
    lower_text(Part, Wanted),
    once(sub_string(Text, Before, _, _, Wanted)).

lower_text(Text, Lower) :-
    atom_string(Text, String),
    string_lower(String, Lower).

%!  swritef(-String, +Format) is det.
%!  swritef(-String, +Format, +Arguments) is det.
%
%   String is what writef/2 would write.
%
%   ?- swritef(S, '%w takes %w', [rook,pawn]).
%   S = "rook takes pawn"
swritef(String, Format) :-
    swritef(String, Format, []).

swritef(String, Format, Arguments) :-
    with_output_to(string(String), writef(Format, Arguments)).

%!  gensym(+Base, -Atom) is det.
%
%   Atom is Base with the next number: 1, then 2, and so on.
%
%   ?- gensym(pawn, A), gensym(pawn, B).
%   A = pawn1, B = pawn2
gensym(Base, Atom) :-
    counter_key(Base, Key),
    flag(Key, Last, Last + 1),
    Number is Last + 1,
    atom_concat(Base, Number, Atom).

%!  reset_gensym is det.
%!  reset_gensym(+Base) is det.
%
%   Makes gensym/2 start from 1 again, for every base or for one.
%
%   ?- gensym(pawn, _), reset_gensym(pawn), gensym(pawn, A).
%   A = pawn1
reset_gensym :-
    forall(( current_flag(Key), atom(Key), counter_key(_, Key) ),
           set_flag(Key, 0)).

reset_gensym(Base) :-
    counter_key(Base, Key),
    set_flag(Key, 0).

counter_key(Base, Key) :-
    atom_concat('$gensym ', Base, Key).

%!  indent_lines(+Prefix, +Text, -Indented) is det.
%!  dedent_lines(+Text, -Dedented, +Options) is det.
%
%   Puts Prefix before each line that is not blank, or takes away the spaces
%   and tabs with which all such lines start. Options must be [].
%
%   ?- dedent_lines("  e4\n   e5", S, []).
%   S = "e4\n e5"
indent_lines(Prefix, Text, Indented) :-
    split_string(Text, "\n", "", Lines),
    maplist(indent(Prefix), Lines, New),
    atomics_to_string(New, "\n", Indented).

indent(Prefix, Line, New) :-
    (   margin(Line, _)
    ->  string_concat(Prefix, Line, New)
    ;   New = Line
    ).

dedent_lines(Text, Dedented, Options) :-
    must_be(oneof([[]]), Options),
    split_string(Text, "\n", "", Lines),
    convlist(margin, Lines, Margins),
    (   Margins = [First|Others]
    ->  foldl(common_start, Others, First, Common)
    ;   Common = ""
    ),
    maplist(dedent(Common), Lines, New),
    atomics_to_string(New, "\n", Dedented).

dedent(Margin, Line, New) :-
    common_start(Margin, Line, Start),
    string_concat(Start, New, Line).

% margin(+Line, -Margin) fails for a blank line.
margin(Line, Margin) :-
    sub_atom(Line, Width, 1, _, Char),
    \+ char_type(Char, white),
    !,
    sub_string(Line, 0, Width, _, Margin).

common_start(Text1, Text2, Start) :-
    sub_string(Text1, 0, _, _, Start),
    string_concat(Start, Rest, Text2),
    string_concat(Start, Rest1, Text1),
    \+ ( sub_atom(Rest, 0, 1, _, Char), sub_atom(Rest1, 0, 1, _, Char) ),
    !.

%!  tokenize_atom(+Text, -Tokens) is det.
%
%   Cuts Text into words, numbers and marks of punctuation.
%
%   ?- tokenize_atom('Rook to 4!', L).
%   L = ['Rook',to,4,!]
tokenize_atom(Text, Tokens) :-
    string_codes(Text, Codes),
    phrase(tokens(Found), Codes),
    Tokens = Found.

tokens(Tokens) -->
    blanks,
    (   token(Token)
    ->  { Tokens = [Token|More] },
        tokens(More)
    ;   { Tokens = [] }
    ).

token(Number) --> \+ "+", number(Number), !.
token(Word) --> letters([First|Rest]), !, { atom_codes(Word, [First|Rest]) }.
token(Mark) --> [Code], { char_code(Mark, Code) }.

letters([Code|Codes]) --> [Code], { code_type(Code, alnum) }, !, letters(Codes).
letters([]) --> [].
