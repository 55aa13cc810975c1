% A knight's tour that ends a move away from its start, with constraints.
%
%   chessprolog examples/constraints/tour.pl -g "show_tour(6)"
%   chessprolog examples/constraints/tour.pl -q "route(8, Route)"

:- use_module(library(clpfd)).

%!  tour(+Size, -Next) is semidet.
%
%   Squares are numbered from 1 in reading order. Next has, for each, the
%   square that the knight goes to from there.
tour(Size, Next) :-
    Count is Size * Size,
    numlist(1, Count, Squares),
    maplist(knight_move(Size), Squares, Next),
    circuit(Next).

% knight_move(+Size, +From, -To)
% The domain of To is the squares that a knight reaches from From.
knight_move(Size, From, To) :-
    square_at(Size, From, Row, Column),
    findall([Square],
            ( square_at(Size, Square, R, C),
              abs((Row - R) * (Column - C)) =:= 2
            ),
            Reached),
    tuples_in([[To]], Reached).

square_at(Size, Square, Row, Column) :-
    between(1, Size, Row),
    between(1, Size, Column),
    Square is (Row - 1) * Size + Column.

%!  show_tour(+Size) is nondet.
%
%   Draws the knight on its way, a board for each move, and back at its start.
show_tour(Size) :-
    route(Size, Route),
    forall(member(Row-Column, Route), show(Size, [[wn, Row, Column]])).

%!  route(+Size, -Route) is nondet.
%
%   Route has Row-Column for each stop of a tour from the top left corner.
route(Size, Route) :-
    tour(Size, Next),
    labeling([ff], Next),
    stops(Next, Size, 1, Route).

stops(Next, Size, Square, [Row-Column|Route]) :-
    once(square_at(Size, Square, Row, Column)),
    nth1(Square, Next, To),
    (   To =:= 1
    ->  Route = [1-1]
    ;   stops(Next, Size, To, Route)
    ).
