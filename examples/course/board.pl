% Show/2, from lists and recursion alone.

%!  show(+Size, +Pieces) is det.
%
%   Prints the board. Pieces is a list of [Id, Row, Column].
show(Size, Pieces) :-
    writeln('Board Position:'),
    range(1, Size, Numbers),
    show_rows(Numbers, Numbers, Pieces).

%!  range(+Low, +High, -Numbers) is det.
%
%   Numbers counts from Low up to High.
range(Low, High, []) :-
    Low > High.
range(Low, High, [Low|Rest]) :-
    Low =< High,
    Next is Low + 1,
    range(Next, High, Rest).

%!  occupant(+Pieces, +Row, +Column, -Id) is det.
%
%   Id is the piece on that square, or `--` if it is empty.
occupant([], _, _, '--').
occupant([[Id, Row, Column]|_], Row, Column, Id).
occupant([[_, R, C]|Pieces], Row, Column, Id) :-
    [R, C] \== [Row, Column],
    occupant(Pieces, Row, Column, Id).

%!  row(+Columns, +Row, +Pieces, -Ids) is det.
%
%   Ids has the occupant of each of the Columns.
row([], _, _, []).
row([Column|Columns], Row, Pieces, [Id|Ids]) :-
    occupant(Pieces, Row, Column, Id),
    row(Columns, Row, Pieces, Ids).

show_rows([], _, _).
show_rows([Row|Rows], Columns, Pieces) :-
    row(Columns, Row, Pieces, Ids),
    atomic_list_concat(Ids, ' ', Line),
    writeln(Line),
    show_rows(Rows, Columns, Pieces).
