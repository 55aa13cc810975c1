%!  simulator(+In) is det.
%
%   Obeys the commands in the stream In, one a line, up to 4 or the end.
simulator(In) :-
    commands(In, none).

commands(In, Board) :-
    read_line_to_string(In, Line),
    (   memberchk(Line, ["4", end_of_file])
    ->  true
    ;   split_string(Line, " ", "", Words),
        obey(Words, Board, Next),
        commands(In, Next)
    ).

obey(["1"], _, Pieces) :-
    !,
    initial_board(Pieces),
    writeln('OK').
obey(Words, none, none) :-
    memberchk(Words, [["2", _, _], ["3"]]),
    !,
    writeln('Board is not initialized!').
obey(["2", FromName, ToName], Pieces, Pieces) :-
    !,
    (   named(FromName, From),
        named(ToName, To),
        movable(8, Pieces, From, To)
    ->  writeln('YES')
    ;   writeln('NO')
    ).
obey(["3"], Pieces, Pieces) :-
    !,
    writeln('  a b c d e f g h'),
    writeln('  - - - - - - - -'),
    forall(between(1, 8, Row), print_rank(Pieces, Row)),
    writeln('  - - - - - - - -').
obey(_, Board, Board) :-
    writeln('Invalid command!').

named(Name, [Row, Column]) :-
    string_chars(Name, [Letter, Digit]),
    nth1(Column, [a, b, c, d, e, f, g, h], Letter),
    nth1(Row, ['8', '7', '6', '5', '4', '3', '2', '1'], Digit).

print_rank(Pieces, Row) :-
    findall(Letter, (between(1, 8, Column), letter(Pieces, Row, Column, Letter)), Letters),
    atomic_list_concat(Letters, ' ', Line),
    Rank is 9 - Row,
    format("~w|~w|~n", [Rank, Line]).

letter(Pieces, Row, Column, Letter) :-
    (   memberchk([Id, Row, Column], Pieces)
    ->  atom_chars(Id, [Side, Small]),
        cased(Side, Small, Letter)
    ;   Letter = ' '
    ).

cased(w, Small, Capital) :- upcase_atom(Small, Capital).
cased(b, Small, Small).
