%!  shade(+Square, ?Shade) is semidet.
shade([Row, Column], Shade) :-
    (   (Row + Column) mod 2 =:= 0
    ->  Shade = light
    ;   Shade = dark
    ).

%!  side(?Colour) is nondet.
side(white).
side(black).

%!  row_text(+Ids, ?Text) is semidet.
%
%   Text has the atoms of Ids, with a space between each two.
row_text([], '').
row_text([Id|Ids], Text) :- joined(Ids, Id, Text).

joined([], Text, Text).
joined([Id|Ids], Start, Text) :-
    atom_concat(Start, ' ', Spaced),
    atom_concat(Spaced, Id, Longer),
    joined(Ids, Longer, Text).

%!  rook_move(+Size, +Taken, +From, ?To) is nondet.
%
%   A rook can slide to To, without landing on or passing any of the squares in Taken.
rook_move(Size, Taken, From, To) :-
    member(Step, [[-1, 0], [1, 0], [0, -1], [0, 1]]),
    slide(Size, Taken, From, Step, To).

slide(Size, Taken, [Row, Column], [Down, Right], To) :-
    R is Row + Down,
    C is Column + Right,
    between(1, Size, R),
    between(1, Size, C),
    \+ member([R, C], Taken),
    (   To = [R, C]
    ;   slide(Size, Taken, [R, C], [Down, Right], To)
    ).
