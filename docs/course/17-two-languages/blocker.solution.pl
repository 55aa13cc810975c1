%!  blocker(+Pieces, +From, +To, -Piece) is semidet.
%
%   Piece is the nearest to From of the Pieces between From and To.
blocker(Pieces, [Row, Column], [ToRow, ToColumn], Piece) :-
    Down is sign(ToRow - Row),
    Right is sign(ToColumn - Column),
    step([Row, Column], [Down, Right], First),
    walk(First, [Down, Right], [ToRow, ToColumn], Pieces, Piece).

walk(Square, Toward, To, Pieces, Piece) :-
    Square \== To,
    (   member([Id|Square], Pieces)
    ->  Piece = [Id|Square]
    ;   step(Square, Toward, Next),
        walk(Next, Toward, To, Pieces, Piece)
    ).

step([Row, Column], [Down, Right], [NextRow, NextColumn]) :-
    NextRow is Row + Down,
    NextColumn is Column + Right.
