%!  rooks(+Size, -Pieces) is nondet.
%
%   Pieces has Size white rooks, and no two share a row or a column.
rooks(Size, Pieces) :-
    numlist(1, Size, Numbers),
    place(Numbers, Numbers, Pieces).

place([], _, []).
place([Row|Rows], Columns, [[wr, Row, Column]|Pieces]) :-
    select(Column, Columns, Unused),
    place(Rows, Unused, Pieces).
