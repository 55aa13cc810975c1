% The zebra puzzle: unification and backtracking.
in(X, [X|_]).
in(X, [_|Xs]) :- in(X, Xs).

left_of(A, B, [A,B|_]).
left_of(A, B, [_|Xs]) :- left_of(A, B, Xs).

beside(A, B, Xs) :- left_of(A, B, Xs).
beside(A, B, Xs) :- left_of(B, A, Xs).

street(Hs) :-
    Hs = [_,_,_,_,_],
    in(h(red,english,_,_,_), Hs),
    in(h(_,spanish,dog,_,_), Hs),
    in(h(green,_,_,coffee,_), Hs),
    in(h(_,ukrainian,_,tea,_), Hs),
    left_of(h(ivory,_,_,_,_), h(green,_,_,_,_), Hs),
    in(h(_,_,snails,_,chess), Hs),
    in(h(yellow,_,_,_,go), Hs),
    Hs = [_,_,h(_,_,_,milk,_),_,_],
    Hs = [h(_,norwegian,_,_,_)|_],
    beside(h(_,_,_,_,bridge), h(_,_,fox,_,_), Hs),
    beside(h(_,_,_,_,go), h(_,_,horse,_,_), Hs),
    in(h(_,_,_,juice,draughts), Hs),
    in(h(_,japanese,_,_,shogi), Hs),
    beside(h(_,norwegian,_,_,_), h(blue,_,_,_,_), Hs).

main :- findall(Owner, (street(Hs), in(h(_,Owner,zebra,_,_), Hs)), [japanese]).
