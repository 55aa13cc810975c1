% Queens that leave each other alone.

%!  queens(+Size, -Pieces) is nondet.
%
%   Pieces has a queen in every row, and none attacks another.
queens(Size, Pieces) :-
    numlist(1, Size, Numbers),
    place(Numbers, Numbers, [], Pieces).

place([], _, Placed, Placed).
place([Row|Rows], Columns, Placed, Pieces) :-
    select(Column, Columns, Unused),
    \+ attacked(Row, Column, Placed),
    place(Rows, Unused, [[wq, Row, Column]|Placed], Pieces).

attacked(Row, Column, Placed) :-
    member([_, R, C], Placed),
    abs(Row - R) =:= abs(Column - C).
