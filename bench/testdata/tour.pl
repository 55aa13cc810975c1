% A knight's tour of a 5 by 5 board, by plain depth-first search.
jump(2, 1). jump(1, 2). jump(-1, 2). jump(-2, 1).
jump(-2, -1). jump(-1, -2). jump(1, -2). jump(2, -1).

in(X, [X|_]).
in(X, [_|Xs]) :- in(X, Xs).

tour(0, Path, Path).
tour(Left, [Row-Column|Seen], Path) :-
    Left > 0,
    jump(Down, Across),
    R is Row + Down, R >= 1, R =< 5,
    C is Column + Across, C >= 1, C =< 5,
    \+ in(R-C, Seen),
    Fewer is Left - 1,
    tour(Fewer, [R-C,Row-Column|Seen], Path).

main :- tour(24, [1-1], Path), length(Path, 25).
