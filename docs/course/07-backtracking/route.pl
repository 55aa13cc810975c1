%!  jump(+Size, +From, ?To) is nondet.
%
%   A knight can jump from From to To. The tests use this. Leave it as it is.
jump(Size, [Row, Column], [ToRow, ToColumn]) :-
    member([Down, Right], [[-2,-1], [-2,1], [-1,-2], [-1,2], [1,-2], [1,2], [2,-1], [2,1]]),
    ToRow is Row + Down,
    ToColumn is Column + Right,
    between(1, Size, ToRow),
    between(1, Size, ToColumn).

%!  route(+Size, +Jumps, +From, ?To, -Path) is nondet.
%
%   Path lists the squares of a route of so many jumps, from From to To.
% Write your clauses here.
