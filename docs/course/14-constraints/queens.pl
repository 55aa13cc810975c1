:- use_module(library(clpfd)).

% queens(+Size, -Columns): the queen of each row stands in that column.
queens(Size, Columns) :-
    length(Columns, Size),
    Columns ins 1..Size,
    safe(Columns).

safe([]).
safe([Queen|Queens]) :-
    apart(Queens, Queen, 1),
    safe(Queens).

apart([], _, _).
apart([Other|Others], Queen, Rows) :-
    Other #\= Queen,
    abs(Other - Queen) #\= Rows,
    More is Rows + 1,
    apart(Others, Queen, More).
