%!  wins(?Player, +Grid) is nondet.
%
%   Player, x or o, has three in a row, a column or a diagonal.
wins(Player, Grid) :-
    line(Player, Grid),
    Player \== empty.

line(M, grid(M,M,M, _,_,_, _,_,_)).
line(M, grid(_,_,_, M,M,M, _,_,_)).
line(M, grid(_,_,_, _,_,_, M,M,M)).
line(M, grid(M,_,_, M,_,_, M,_,_)).
line(M, grid(_,M,_, _,M,_, _,M,_)).
line(M, grid(_,_,M, _,_,M, _,_,M)).
line(M, grid(M,_,_, _,M,_, _,_,M)).
line(M, grid(_,_,M, _,M,_, M,_,_)).
