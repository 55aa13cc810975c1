% A knight's tour that ends a move away from its start, with constraints.
%
%   chessprolog examples/constraints/tour.pl -g "show_tour(8)"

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
%   Draws a tour, with the number of each move on its square.
show_tour(Size) :-
    tour(Size, Next),
    labeling([ff], Next),
    visits(Next, Size, 1, 1, Pieces),
    show(Size, Pieces).

visits(Next, Size, Square, Move, [[Id, Row, Column]|Pieces]) :-
    once(square_at(Size, Square, Row, Column)),
    format(atom(Id), "~|~t~d~2+", [Move]),
    nth1(Square, Next, To),
    (   To =:= 1
    ->  Pieces = []
    ;   Later is Move + 1,
        visits(Next, Size, To, Later, Pieces)
    ).
