% ban: numlist/3, between/3

:- begin_tests(range).

test('from a number to itself there is one number', set(Numbers == [[3]])) :-
    range(3, 3, Numbers).

test('it counts up, and includes both ends', set(Numbers == [[1, 2, 3, 4]])) :-
    range(1, 4, Numbers).

test('it is empty if Low is above High', set(Numbers == [[]])) :-
    range(5, 2, Numbers).

test('it can start below zero', set(Numbers == [[-2, -1, 0, 1]])) :-
    range(-2, 1, Numbers).

:- end_tests(range).

valid_query(range(_, _, _)).
