:- begin_tests(supports).

test('it lists the chain in front of a pawn, and then stops', set(Front == [c3, d4, e5])) :-
    supports(b2, Front).

test('it lists the pawns behind a pawn, and then stops', set(Back == [b2, c3, d4, e3])) :-
    supports(Back, e5).

test('a pawn does not support the pawns behind it', fail) :-
    supports(d4, b2).

:- end_tests(supports).

valid_query(supports(_, _)).
