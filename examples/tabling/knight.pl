% The fewest knight moves between two squares, each written Row-Column.
%
% Without the table, route/3 would never end: it calls itself first, and a knight can go round in circles.
% With it, only the shortest route to each square is kept.

:- table route(_, _, lattice(shorter/3)).

%!  route(+From, ?To, -Squares) is nondet.
%
%   Squares is a shortest route, from To back to From.
route(From, From, [From]).
route(From, To, [To|Squares]) :-
    route(From, Via, Squares),
    jump(Via, To).

shorter(Old, New, Best) :-
    length(Old, M),
    length(New, N),
    (   N < M
    ->  Best = New
    ;   Best = Old
    ).

jump(Row0-Column0, Row-Column) :-
    member(Down/Right, [1/2, 2/1, -1/2, -2/1, 1/(-2), 2/(-1), -1/(-2), -2/(-1)]),
    Row is Row0 + Down,
    Column is Column0 + Right,
    between(1, 8, Row),
    between(1, 8, Column).

%!  show_route(+From, +To, -Moves) is det.
%
%   Draws a knight on each square of a shortest route, which takes Moves moves.
show_route(From, To, Moves) :-
    route(From, To, Squares),
    findall([wn, Row, Column], member(Row-Column, Squares), Knights),
    show(8, Knights),
    length(Squares, Count),
    Moves is Count - 1.
