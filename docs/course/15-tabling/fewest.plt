:- begin_tests(fewest).

test('staying takes no jumps', set(Jumps == [0])) :-
    fewest([4,4], [4,4], Jumps).

test('it gives only the least number', set(Jumps == [1])) :-
    fewest([8,7], [6,6], Jumps).

test('a step along the diagonal from a corner takes four', set(Jumps == [4])) :-
    fewest([1,1], [2,2], Jumps).

test('it lists the squares: from a corner, only the opposite one takes six', set(To == [[8,8]])) :-
    fewest([1,1], To, Jumps),
    Jumps >= 6.

:- end_tests(fewest).
