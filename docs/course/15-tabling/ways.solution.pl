%!  ways(+Down, +Right, -Ways) is det.
%
%   A king has Ways routes to the square that is so far down and to the right.
:- table ways/3.

ways(0, _, 1).
ways(_, 0, 1).
ways(Down, Right, Ways) :-
    Down > 0,
    Right > 0,
    Rows is Down - 1,
    Columns is Right - 1,
    ways(Rows, Right, AfterDown),
    ways(Down, Columns, AfterRight),
    ways(Rows, Columns, AfterDiagonal),
    Ways is AfterDown + AfterRight + AfterDiagonal.
