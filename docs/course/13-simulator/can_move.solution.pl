%!  can_move(+Size, +Pieces, +From, +To) is semidet.
%
%   The piece on From can move to To. A square is [Row, Column].
can_move(Size, Pieces, [Row, Column], [ToRow, ToColumn]) :-
    member([Id, Row, Column], Pieces),
    piece(Id, Colour, Kind),
    between(1, Size, ToRow),
    between(1, Size, ToColumn),
    \+ ( member([Other, ToRow, ToColumn], Pieces),
         cannot_take(Colour, Kind, Other)
       ),
    Down is ToRow - Row,
    Right is ToColumn - Column,
    shape(Kind, Colour, Down, Right),
    (   Kind == knight
    ->  true
    ;   clear(Pieces, Row, Column, Down, Right)
    ).

cannot_take(Colour, _, Other) :- piece(Other, Colour, _).
cannot_take(_, pawn, _).

shape(king, _, Down, Right)   :- abs(Down) =< 1, abs(Right) =< 1.
shape(queen, _, Down, Right)  :- shape(rook, _, Down, Right).
shape(queen, _, Down, Right)  :- shape(bishop, _, Down, Right).
shape(rook, _, Down, Right)   :- Down * Right =:= 0.
shape(bishop, _, Down, Right) :- abs(Down) =:= abs(Right).
shape(knight, _, Down, Right) :- abs(Down * Right) =:= 2.
shape(pawn, white, -1, 0).
shape(pawn, black, 1, 0).

clear(Pieces, Row, Column, Down, Right) :-
    Between is max(abs(Down), abs(Right)) - 1,
    \+ ( between(1, Between, Step),
         R is Row + Step * sign(Down),
         C is Column + Step * sign(Right),
         member([_, R, C], Pieces)
       ).
