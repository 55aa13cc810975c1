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
    empty_board(Size, Board),
    place_pieces(Pieces, Board),
    writeln('Board Position:'),
    forall(arg(_, Board, Squares), show_row(Squares)).

% A board has a variable for each square, as in board(row(_,_), row(_,_)).
% Unlike a list, a term gives up any argument at once, through arg/3.
empty_board(Size, Board) :-
    findall(Squares, (between(1, Size, _), functor(Squares, row, Size)), Rows),
    Board =.. [board|Rows].

% A piece is placed by unifying its square with its identifier.
place_pieces([], _).
place_pieces([[Id, Row, Column]|Pieces], Board) :-
    arg(Row, Board, Squares),
    arg(Column, Squares, Id),
    place_pieces(Pieces, Board).

% The squares that are still variables are the empty ones: each becomes `--`.
show_row(Squares) :-
    Squares =.. [row|Ids],
    term_variables(Ids, Empty),
    findall('--', member(_, Empty), Hyphens),
    Empty = Hyphens,
    print_row(Ids).
