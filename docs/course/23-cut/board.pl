%!  show(+Size, +Pieces) is det.
%
%   Prints a board, with nothing but what your own Prolog has.
show(Size, Pieces) :-
    write('Board Position:'),
    nl,
    rows(1, Size, Pieces).

rows(Row, Size, _) :-
    Row > Size,
    !.
rows(Row, Size, Pieces) :-
    squares(Row, 1, Size, Pieces),
    Below is Row + 1,
    rows(Below, Size, Pieces).

squares(Row, Column, Size, Pieces) :-
    occupant(Pieces, Row, Column, Id),
    write(Id),
    (   Column < Size
    ->  write(' '),
        Right is Column + 1,
        squares(Row, Right, Size, Pieces)
    ;   nl
    ).

occupant(Pieces, Row, Column, Id) :-
    item([Id, Row, Column], Pieces),
    !.
occupant(_, _, _, '--').

item(Item, [Item|_]).
item(Item, [_|Items]) :- item(Item, Items).

%!  queens(+Size, -Pieces) is nondet.
queens(Size, Pieces) :- place(Size, Size, [], Pieces).

place(0, _, Pieces, Pieces) :- !.
place(Row, Size, Placed, Pieces) :-
    up_to(Size, Column),
    \+ attacked(Row, Column, Placed),
    Above is Row - 1,
    place(Above, Size, [[wq, Row, Column]|Placed], Pieces).

up_to(N, N).
up_to(N, Less) :- N > 1, M is N - 1, up_to(M, Less).

attacked(Row, Column, Pieces) :-
    item([_, R, C], Pieces),
    ( C =:= Column ; abs(R - Row) =:= abs(C - Column) ).
