%!  beat(?Winner, ?Loser) is nondet.
beat(ann, bo).
beat(ann, cy).
beat(bo, 'Di').
beat('Di', 'O''Hara').
beat('O''Hara', ed).

%!  outranks(?Better, ?Worse) is nondet.
outranks(Better, Worse) :- beat(Better, Worse).
outranks(Better, Worse) :- beat(Better, Middle), outranks(Middle, Worse).

%!  route(+Size, +From, +To, -Squares) is nondet.
%
%   A knight lands on each of Squares in turn. The shortest routes come first.
%   If there is none, the search never ends.
route(Size, From, To, Squares) :-
    length(Squares, _),
    jumps(Squares, Size, From, To).

jumps([], _, To, To).
jumps([[R, C]|Squares], Size, [Row, Column], To) :-
    member(Down/Right, [-2/ -1, -2/1, -1/ -2, -1/2, 1/ -2, 1/2, 2/ -1, 2/1]),
    R is Row + Down,
    C is Column + Right,
    between(1, Size, R),
    between(1, Size, C),
    jumps(Squares, Size, [R, C], To).
