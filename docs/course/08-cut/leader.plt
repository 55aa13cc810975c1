:- begin_tests(leader).

test('White leads by a rook', set(Leader == [white])) :-
    leader(5, Leader).

test('Black leads by a queen', set(Leader == [black])) :-
    leader(-9, Leader).

test('the lead starts at 2 and at -2', set(Balance-Leader == [-2-black, -1-nobody, 0-nobody, 1-nobody, 2-white])) :-
    between(-2, 2, Balance),
    leader(Balance, Leader).

test('it accepts the right leader', nondet) :-
    leader(0, nobody).

test('when White leads, it is not true that nobody does', fail) :-
    leader(5, nobody).

test('when Black leads, it is not true that nobody does', fail) :-
    leader(-5, nobody).

:- end_tests(leader).

valid_query(leader(_, _)).
