:- begin_tests(fen_row).

test('letters are pieces', set(Cells == [[br, wk]])) :-
    phrase(fen_row(Cells), [r, 'K']).

test('a digit is so many empty squares', set(Cells == [[empty, empty, empty]])) :-
    phrase(fen_row(Cells), ['3']).

test('letters and digits can be mixed', set(Cells == [[empty, br, empty, empty, wk, wp, empty, empty]])) :-
    phrase(fen_row(Cells), ['1', r, '2', 'K', 'P', '2']).

test('any other character is refused', fail) :-
    phrase(fen_row(_), [r, x]).

:- end_tests(fen_row).

valid_query(fen_row(_, Chars, [])) :-
    length(Chars, Length),
    between(1, 3, Length),
    \+ ( nextto(One, Next, Chars), atom_number(One, _), atom_number(Next, _) ),
    \+ ( member(Char, Chars), atom_number(Char, Empty), Empty > 3 ).
