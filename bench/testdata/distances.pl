% Dynamic programming with an answer mode: the cheapest way to each square of a 60x60 grid.
:- table cost(_, min).
cost(1-1, 0).
cost(R-C, N) :-
    cost(R0-C0, M),
    ( R is R0+1, C = C0 ; R is R0-1, C = C0 ; R = R0, C is C0+1 ; R = R0, C is C0-1 ),
    R >= 1, R =< 60, C >= 1, C =< 60,
    N is M + (R*C) mod 9 + 1.

main :- abolish_all_tables, aggregate_all(count, cost(_, _), 3600).
