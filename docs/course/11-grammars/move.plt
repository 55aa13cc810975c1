:- begin_tests(move).

test('a piece moves', set([Kind, Action, Square] == [[knight, moves, f-3]])) :-
    phrase(move(Kind, Action, Square), ['N', f, '3']).

test('a piece takes', set([Kind, Action, Square] == [[queen, takes, h-7]])) :-
    phrase(move(Kind, Action, Square), ['Q', x, h, '7']).

test('a pawn moves', set([Kind, Action, Square] == [[pawn, moves, e-4]])) :-
    phrase(move(Kind, Action, Square), [e, '4']).

test('a pawn takes', set([Kind, Action, Square] == [[pawn, takes, d-5]])) :-
    phrase(move(Kind, Action, Square), [e, x, d, '5']).

test('a + may follow any move', set(Text == ['Bb5+', 'Rxe8+', 'd7+', 'gxf7+'])) :-
    member(Text, ['Bb5+', 'Rxe8+', 'd7+', 'gxf7+']),
    atom_chars(Text, Chars),
    phrase(move(_, _, _), Chars).

test('a pawn that takes must name its file', fail) :-
    phrase(move(_, _, _), [x, d, '5']).

test('a pawn that only moves has no file in front', fail) :-
    phrase(move(_, _, _), [e, d, '5']).

test('nothing else may follow a move', fail) :-
    phrase(move(_, _, _), [e, '4', e]).

:- end_tests(move).
