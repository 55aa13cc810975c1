:- begin_tests(trade).

test('nothing is worth 0', set(Chosen == [[]])) :-
    trade([rook, pawn], 0, Chosen).

test('it can leave out the first and the last', set(Chosen == [[rook]])) :-
    trade([queen, rook, pawn], 5, Chosen).

test('it finds every choice', set(Chosen == [[queen], [rook, bishop, pawn], [rook, knight, pawn]])) :-
    trade([queen, rook, bishop, knight, pawn], 9, Chosen).

test('it takes each piece at most once', fail) :-
    trade([rook, pawn], 2, _).

test('it can take two of a kind, if there are two', set(Chosen == [[pawn, knight, pawn]])) :-
    trade([pawn, knight, pawn], 5, Chosen).

:- end_tests(trade).

valid_query(trade(_, Pawns, _)) :-
    Pawns >= 0.
