:- consult(counting).

last([X], X).
last([_|T], X) :- last(T, X).

my_map(_, [], []).
my_map(G, [X|Xs], [Y|Ys]) :- call(G, X, Y), my_map(G, Xs, Ys).
