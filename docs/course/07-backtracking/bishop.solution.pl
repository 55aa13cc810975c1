%!  bishop(+Size, +From, ?To) is nondet.
%
%   A bishop that is alone on the board can move from From to To.
bishop(Size, [Row, Column], [ToRow, ToColumn]) :-
    between(1, Size, ToRow),
    ToRow =\= Row,
    between(1, Size, ToColumn),
    abs(ToRow - Row) =:= abs(ToColumn - Column).
