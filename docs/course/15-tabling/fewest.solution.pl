%!  jump(+From, ?To) is nondet.
%
%   A knight can jump from From to To. The tests use this. Leave it as it is.
jump([Row, Column], [ToRow, ToColumn]) :-
    member([Down, Right], [[-2,-1], [-2,1], [-1,-2], [-1,2], [1,-2], [1,2], [2,-1], [2,1]]),
    ToRow is Row + Down,
    ToColumn is Column + Right,
    between(1, 8, ToRow),
    between(1, 8, ToColumn).

%!  fewest(+From, ?To, -Jumps) is nondet.
%
%   A knight needs Jumps jumps to get from From to To.
:- table fewest(_, _, min).

fewest(Square, Square, 0).
fewest(From, To, Jumps) :-
    fewest(From, Between, Fewer),
    jump(Between, To),
    Jumps is Fewer + 1.
