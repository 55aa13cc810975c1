% Breadth-first search on library(assoc) and findall/3: the fewest knight moves across a 16x16 board.
:- use_module(library(assoc)).
:- use_module(library(lists)).
:- use_module(library(apply)).

jump(R-C, S-D) :-
    member(A-B, [1-2, 2-1, -1-2, -2-1, 1- -2, 2- -1, -1- -2, -2- -1]),
    S is R+A, S >= 1, S =< 16,
    D is C+B, D >= 1, D =< 16.

visit(Moves, Square, Seen0-Fresh0, Seen-Fresh) :-
    (   get_assoc(Square, Seen0, _)
    ->  Seen = Seen0, Fresh = Fresh0
    ;   put_assoc(Square, Seen0, Moves, Seen), Fresh = [Square|Fresh0]
    ).

spread([], _, Seen, Seen).
spread([S|Ss], Moves, Seen0, Seen) :-
    findall(To, (member(From, [S|Ss]), jump(From, To)), Reached),
    Next is Moves+1,
    foldl(visit(Next), Reached, Seen0-[], Seen1-Fresh),
    spread(Fresh, Next, Seen1, Seen).

main :-
    list_to_assoc([(1-1)-0], Start),
    spread([1-1], 0, Start, Seen),
    get_assoc(16-16, Seen, 10).
