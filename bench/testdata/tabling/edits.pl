% Dynamic programming on lists: the edit distance of two sentences.
:- table distance/3.
distance([], Ys, N) :- length(Ys, N).
distance([X|Xs], [], N) :- length([X|Xs], N).
distance([X|Xs], [Y|Ys], N) :-
    distance(Xs, Ys, Both),
    distance(Xs, [Y|Ys], Left),
    distance([X|Xs], Ys, Right),
    ( X == Y -> Cost = 0 ; Cost = 1 ),
    N is min(Both + Cost, min(Left, Right) + 1).

main :-
    abolish_all_tables,
    atom_chars('the white knight goes to the corner, and the black king walks after it', Xs),
    atom_chars('a black bishop comes from the centre, while the white queen waits for it', Ys),
    distance(Xs, Ys, _).
