% The sets of 40 seats at a round table with no two neighbours: how many there are, and the heaviest.
:- use_module(library(clpb)).

apart(A, B, ~(A*B)).

weight(_, Weight, Seat, Next) :-
    Weight is Seat * Seat mod 7 - 1,
    Next is Seat + 1.

main :-
    length(Seats, 40),
    Seats = [First|Others],
    append(Others, [First], Neighbours),
    maplist(apart, Seats, Neighbours, Rules),
    sat(*(Rules)),
    sat_count(+[1|Seats], 228826127),
    foldl(weight, Seats, Weights, 1, _),
    once(weighted_maximum(Weights, Seats, _)).
