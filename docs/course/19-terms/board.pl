%!  pieces(+List, -Pieces) is semidet.
%
%   List is well formed, and Pieces has a piece(Id, Row, Column) for each of its items.
pieces([], []).
pieces([[Id, Row, Column]|Rest], [piece(Id, Row, Column)|Pieces]) :-
    atom(Id),
    integer(Row),
    integer(Column),
    pieces(Rest, Pieces).

%!  show(+Size, +Pieces) is det.
%
%   Prints a board. Of two pieces on one square, the first is shown.
show(Size, Pieces) :-
    write('Board Position:'),
    nl,
    between(1, Size, Row),
    between(1, Size, Column),
    (   member([Id, Row, Column], Pieces)
    ->  write(Id)
    ;   write('--')
    ),
    (   Column < Size
    ->  write(' ')
    ;   nl
    ),
    fail.
show(_, _).
