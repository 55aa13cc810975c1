% An answer mode that runs Prolog: a shortest route of the knight to each square of a board of size 20.
:- table route(_, lattice(shorter/3)).
route(1-1, [1-1]).
route(To, [To|Squares]) :-
    route(From, Squares),
    jump(From, To).

shorter(Old, New, Best) :-
    length(Old, M),
    length(New, N),
    ( M =< N -> Best = Old ; Best = New ).

jump(R0-C0, R-C) :-
    member(Up/Right, [1/2, 2/1, -1/2, -2/1, 1/(-2), 2/(-1), -1/(-2), -2/(-1)]),
    R is R0 + Up, between(1, 20, R),
    C is C0 + Right, between(1, 20, C).

main :- abolish_all_tables, aggregate_all(count, route(_, _), 400).
