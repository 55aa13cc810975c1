%!  show(+Size, +Pieces) is det.
%
%   Prints a board of Size rows and columns. Pieces is a list of [Id, Row, Column].
show(Size, Pieces) :-
    write('Board Position:'),
    nl,
    show_rows(1, Size, Pieces).

show_rows(Row, Size, _) :-
    Row > Size.
show_rows(Row, Size, Pieces) :-
    Row =< Size,
    show_row(Row, 1, Size, Pieces),
    Next is Row + 1,
    show_rows(Next, Size, Pieces).

% The last square of a row has the end of the line after it, and the others have a space.
show_row(Row, Size, Size, Pieces) :-
    occupant(Pieces, Row, Size, Id),
    write(Id),
    nl.
show_row(Row, Column, Size, Pieces) :-
    Column < Size,
    occupant(Pieces, Row, Column, Id),
    write(Id),
    write(' '),
    Next is Column + 1,
    show_row(Row, Next, Size, Pieces).

occupant([], _, _, '--').
occupant([[Id, Row, Column]|_], Row, Column, Id).
occupant([[_, R, C]|Pieces], Row, Column, Id) :-
    [R, C] \== [Row, Column],
    occupant(Pieces, Row, Column, Id).
