%!  show(+Size, +Pieces) is det.
%
%   Prints a board of Size rows and columns. Pieces is a list of
%   [Id, Row, Column], with row 1 on top.
%
%   ?- show(3, [[wk,2,3],[bn,1,1]]).
%   Board Position:
%   bn -- --
%   -- -- wk
%   -- -- --
show(Size, Pieces) :-
    must_be_board(Size, Pieces),
    reading_order(Pieces, Waiting),
    writeln('Board Position:'),
    show_rows(1, Size, Waiting).

% Once the pieces are sorted by row and then column, a square never has to
% search for its piece: only the first of those still waiting can be on it.
reading_order(Pieces, Sorted) :-
    findall(at(Row, Column, Id), member([Id, Row, Column], Pieces), Unsorted),
    msort(Unsorted, Sorted).

% show_rows(+Row, +Size, +Waiting) prints the rows from Row down.
show_rows(Row, Size, _) :-
    Row > Size,
    !.
show_rows(Row, Size, Waiting) :-
    row_ids(Row, 1, Size, Waiting, Ids, Rest),
    print_row(Ids),
    Below is Row + 1,
    show_rows(Below, Size, Rest).

% row_ids(+Row, +Column, +Size, +Waiting, -Ids, -Rest): Ids stand in Row from
% Column to the edge, and the pieces in Rest belong further down.
row_ids(_, Column, Size, Rest, [], Rest) :-
    Column > Size,
    !.
row_ids(Row, Column, Size, Waiting, [Id|Ids], Rest) :-
    occupant(Row, Column, Waiting, Id, Later),
    Right is Column + 1,
    row_ids(Row, Right, Size, Later, Ids, Rest).

% occupant(+Row, +Column, +Waiting, -Id, -Later): Id is the piece on that
% square, or `--` if it is empty, and the pieces in Later are still to come.
occupant(Row, Column, [at(Row, Column, Id)|Later], Id, Later) :-
    !.
occupant(_, _, Waiting, '--', Waiting).
