:- use_module(library(clpfd)).

%!  magic(?Cells) is nondet.
%
%   Cells is a magic square of the numbers from 1 to 9, row by row.
magic(Cells) :-
    Cells = [A, B, C,
             D, E, F,
             G, H, I],
    Cells ins 1..9,
    all_different(Cells),
    maplist(fifteen, [[A,B,C], [D,E,F], [G,H,I], [A,D,G], [B,E,H], [C,F,I], [A,E,I], [C,E,G]]),
    label(Cells).

fifteen(Line) :-
    sum(Line, #=, 15).
