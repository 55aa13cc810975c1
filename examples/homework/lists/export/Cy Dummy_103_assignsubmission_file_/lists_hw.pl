last(List, X) :- reverse(List, [X|_]).

count(X, List, N) :- include(==(X), List, Same), length(Same, N).

my_map(G, Xs, Ys) :- maplist(G, Xs, Ys).

main :- read(List), last(List, X), print(X), nl.

:- initialization(main).
