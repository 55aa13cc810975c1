last([X], X).
last([_|Xs], X) :-
    last(Xs, X).

count(_, [], 0).
count(X, [Y|Ys], N) :-
    count(X, Ys, Rest),
    (   X == Y
    ->  N is Rest + 1
    ;   N = Rest
    ).

my_map(_, [], []).
my_map(Goal, [X|Xs], [Y|Ys]) :-
    call(Goal, X, Y),
    my_map(Goal, Xs, Ys).
