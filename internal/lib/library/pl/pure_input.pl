% Grammar rules on files

% The whole text is read first, where SWI-Prolog reads it as the grammar needs it.

%!  phrase_from_file(:Body//, +File) is nondet.
%!  phrase_from_file(:Body//, +File, +Options) is nondet.
%
%   The codes of File are described by the grammar Body. The options are
%   those of open/4.
%
%   ?- tmp_file(n, _F), tell(_F), write(42), told, phrase_from_file(integer(N), _F).
%   N = 42
phrase_from_file(Body, File) :-
    phrase_from_file(Body, File, []).

phrase_from_file(Body, File, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options),
                       stream_to_lazy_list(Stream, Codes),
                       close(Stream)),
    phrase_from(file(File), Body, Codes).

%!  phrase_from_stream(:Body//, +Stream) is nondet.
%
%   The codes that are left in Stream are described by Body.
%
%   ?- open_string("42", _S), phrase_from_stream(integer(N), _S).
%   N = 42
phrase_from_stream(Body, Stream) :-
    stream_to_lazy_list(Stream, Codes),
    phrase_from(stream(Stream), Body, Codes).

phrase_from(Source, Body, Codes) :-
    current_text(Outer),
    b_setval('$pure_input', text(Source, Codes)),
    phrase(Body, Codes),
    b_setval('$pure_input', Outer).

current_text(Text) :-
    (   nb_current('$pure_input', Known)
    ->  Text = Known
    ;   Text = none
    ).

%!  stream_to_lazy_list(+Stream, -Codes) is det.
%
%   Codes are all that is left in Stream, or its bytes if it is binary.
%
%   ?- open_string("e4", _S), stream_to_lazy_list(_S, L).
%   L = [101,52]
stream_to_lazy_list(Stream, Codes) :-
    read_stream_to_codes(Stream, Codes).

%!  lazy_list_location(-Place)// is det.
%!  lazy_list_character_count(-Count)// is det.
%
%   How far phrase_from_file/2 has come: file(Name, Line, Column, Count).
%   In any other list it is end_of_file-Left, with the number of items left.
%
%   ?- phrase(("e", lazy_list_location(P)), `e4`, _).
%   P = end_of_file-1
lazy_list_location(Place, Rest, Rest) :-
    length(Rest, Left),
    (   current_text(text(Source, Codes)),
        length(Codes, Length),
        Count is Length - Left,
        Count >= 0
    ->  line_and_column(Count, Codes, 1-0, Line-Column),
        Source =.. [Kind,Name],
        Place =.. [Kind,Name,Line,Column,Count]
    ;   Place = end_of_file-Left
    ).

line_and_column(0, _, Place, Place) :-
    !.
line_and_column(Count, [Code|Codes], Line-Column, Place) :-
    (   Code == 0'\n
    ->  NextLine is Line + 1,
        NextColumn = 0
    ;   NextLine = Line,
        NextColumn is Column + 1
    ),
    Fewer is Count - 1,
    line_and_column(Fewer, Codes, NextLine-NextColumn, Place).

lazy_list_character_count(Count) -->
    lazy_list_location(Place),
    {   arg(4, Place, Characters)
    ->  Count = Characters
    ;   Count = Place
    }.

%!  syntax_error(+Message)// is det.
%
%   Throws a syntax error that has the present place as its context.
%
%   ?- catch(phrase(syntax_error(square), `z9`), E, true).
%   E = error(syntax_error(square),end_of_file-2)
syntax_error(Message) -->
    lazy_list_location(Place),
    { throw(error(syntax_error(Message), Place)) }.
