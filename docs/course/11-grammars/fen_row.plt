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
