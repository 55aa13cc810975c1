% Queens that leave each other alone, with constraints.
%
%   chessprolog examples/constraints/queens.pl -g "show_queens(30)"

:- use_module(library(clpfd)).

%!  queens(+Size, -Columns) is semidet.
%
%   Columns has the column of the queen in each row. They are still
%   variables: labeling/2 finds their values.
queens(Size, Columns) :-
    length(Columns, Size),
    Columns ins 1..Size,
    safe(Columns).

safe([]).
safe([Column|Below]) :-
    no_attack(Below, Column, 1),
    safe(Below).

% no_attack(+Below, ?Column, +Distance)
% The first of Below is Distance rows under the queen in Column.
no_attack([], _, _).
no_attack([Other|Below], Column, Distance) :-
    Column #\= Other,
    abs(Column - Other) #\= Distance,
    Further is Distance + 1,
    no_attack(Below, Column, Further).

%!  show_queens(+Size) is nondet.
%
%   Draws a solution. `ff` places next the queen that has the fewest squares left.
show_queens(Size) :-
    queens(Size, Columns),
    labeling([ff], Columns),
    findall([wq, Row, Column], nth1(Row, Columns, Column), Pieces),
    show(Size, Pieces).
