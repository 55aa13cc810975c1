% Tests for an assignment on lists: write last/2, count/3 and my_map/3. The file also runs in SWI-Prolog.

double(X, Y) :-
    Y is 2 * X.

:- begin_tests(lists).

test(last_of_three, X == c) :-
    last([a,b,c], X).

test(last_of_none, fail) :-
    last([], _).

% grade: points(2)
test(count, all(N == [2])) :-
    count(a, [a,b,a], N).

% grade: points(3)
test(map) :-
    my_map(double, [1,2], Doubles),
    Doubles == [2,4].

% grade: points(3), hidden
test(count_long, N == 1) :-
    numlist(1, 100, Numbers),
    count(42, Numbers, N).

:- end_tests(lists).
