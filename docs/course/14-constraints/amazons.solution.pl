:- use_module(library(clpfd)).

%!  amazons(+Size, ?Columns) is nondet.
%
%   The amazon of each row stands in that column, and none attacks another.
amazons(Size, Columns) :-
    length(Columns, Size),
    Columns ins 1..Size,
    safe(Columns),
    labeling([ff], Columns).

safe([]).
safe([Amazon|Amazons]) :-
    apart(Amazons, Amazon, 1),
    safe(Amazons).

apart([], _, _).
apart([Other|Others], Amazon, Rows) :-
    Other #\= Amazon,
    abs(Other - Amazon) #\= Rows,
    abs(Other - Amazon) * Rows #\= 2,
    More is Rows + 1,
    apart(Others, Amazon, More).
