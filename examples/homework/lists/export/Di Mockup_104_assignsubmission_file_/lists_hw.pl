last([X], X).
last([_|T], X) :- last(T X).

count(_, [], 0).
count(X, [Y|T], N) :- count(X, T, M), (X == Y -> N is M + 1 ; N = M).
