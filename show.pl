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
    reading_order(Pieces, Queue),
    write('Board Position:'),
    nl,
    show_rows(1, Size, Queue).

% The board is a queue of terms at(Row, Column, Id), in the order in which they
% are printed. Nothing has to search for a piece: the next one is always at the
% front, and the squares before it are empty.
%
% Two builtins are written in Go: must_be_board/2 checks the input, and
% print_row/1 prints a line of atoms. The rest runs on any standard Prolog.

% reading_order(+Pieces, -Queue)
% sort/2 compares arguments from the left: by row, and then by column.
reading_order(Pieces, Queue) :-
    findall(at(Row, Column, Id), member([Id, Row, Column], Pieces), Unsorted),
    sort(Unsorted, Queue).

% show_rows(+Row, +Size, +Queue)
% Prints the rows from Row down to the last.
show_rows(Row, Size, Queue) :-
    row_ids(Queue, Row, 1, Size, Ids, Rest),
    print_row(Ids),
    (   Row < Size
    ->  Below is Row + 1,
        show_rows(Below, Size, Rest)
    ;   true
    ).

% row_ids(+Queue, +Row, +From, +Size, -Ids, -Rest)
% Ids stand in Row, from the column From to the right edge. Rest is what is
% left of the queue for the rows below.
row_ids([at(Row, Column, Id)|Queue], Row, From, Size, Ids, Rest) :-
    !,                                  % the next piece is in this row
    Left is Column - 1,
    Right is Column + 1,
    empty_squares(From, Left, Gap),
    append(Gap, [Id|More], Ids),
    row_ids(Queue, Row, Right, Size, More, Rest).
row_ids(Queue, _, From, Size, Ids, Queue) :-
    empty_squares(From, Size, Ids).

% empty_squares(+From, +To, -Ids)
% Ids has one `--` for each column from From to To.
empty_squares(From, To, Ids) :-
    findall('--', between(From, To, _), Ids).
