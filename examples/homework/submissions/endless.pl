% Nothing stops it after the last row.
show(Size, Pieces) :-
    writeln('Board Position:'),
    squares(Size, Pieces, 1, 1).

squares(Size, Pieces, Row, Column) :-
    (   Column > Size
    ->  nl,
        Below is Row + 1,
        squares(Size, Pieces, Below, 1)
    ;   ( memberchk([Id, Row, Column], Pieces) -> write(Id) ; write('--') ),
        write(' '),
        Right is Column + 1,
        squares(Size, Pieces, Row, Right)
    ).
