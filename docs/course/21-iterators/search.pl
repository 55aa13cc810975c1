%!  diagonal(+Size, ?Row, ?Column) is nondet.
diagonal(Size, Row, Column) :-
    between(1, Size, Row),
    between(1, Size, Column),
    Row + Column =:= Size + 1.

%!  choose(+Items, ?Item, ?Rest) is nondet.
choose([Item|Rest], Item, Rest).
choose([Other|Items], Item, [Other|Rest]) :-
    choose(Items, Item, Rest).

%!  queens(+Size, -Columns) is nondet.
%
%   Columns has the column of the queen in each row, from the top.
queens(Size, Columns) :-
    findall(Column, between(1, Size, Column), Free),
    place(Free, [], Columns).

place([], _, []).
place(Free, Above, [Column|Below]) :-
    choose(Free, Column, Rest),
    safe(Above, 1, Column),
    place(Rest, [Column|Above], Below).

% safe(+Above, +Distance, +Column): the nearest queen comes first.
safe([], _, _).
safe([Other|Above], Distance, Column) :-
    abs(Other - Column) =\= Distance,
    Further is Distance + 1,
    safe(Above, Further, Column).
