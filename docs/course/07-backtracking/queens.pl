queens(Size, Pieces) :-
    numlist(1, Size, Numbers),
    place(Numbers, Numbers, [], Pieces).

place([], _, Placed, Placed).
place([Row|Rows], Columns, Placed, Pieces) :-
    select(Column, Columns, Unused),
    safe(Row, Column, Placed),
    place(Rows, Unused, [[wq, Row, Column]|Placed], Pieces).

safe(_, _, []).
safe(Row, Column, [[_, R, C]|Placed]) :-
    abs(Row - R) =\= abs(Column - C),
    safe(Row, Column, Placed).
