% Lesson 3: a knight that visits every square once.

%!  tour(+Size, -Path) is nondet.
%
%   Path lists the squares of a tour from the top left corner.
tour(Size, Path) :-
    Jumps is Size * Size - 1,
    extend(Jumps, Size, [[1,1]], Backward),
    reverse(Backward, Path).

extend(0, _, Path, Path).
extend(Jumps, Size, [[Row, Column]|Seen], Path) :-
    Jumps > 0,
    movable(Size, [[wn, Row, Column]], [Row, Column], Next),
    \+ memberchk(Next, Seen),
    Fewer is Jumps - 1,
    extend(Fewer, Size, [Next, [Row, Column]|Seen], Path).

%!  show_tour(+Size, +Path) is det.
%
%   Prints when each square is visited.
show_tour(Size, Path) :-
    forall(between(1, Size, Row),
           ( forall((between(1, Size, Column), nth1(Turn, Path, [Row, Column])),
                    format("~|~t~d~3+", [Turn])),
             nl
           )).
