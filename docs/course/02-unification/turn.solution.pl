%!  turn(?Board, ?Turned) is semidet.
%
%   Turned is Board after a quarter turn clockwise.
turn(board(row(A, B), row(C, D)), board(row(C, A), row(D, B))).

%!  half_turn(?Board, ?Turned) is semidet.
%
%   Turned is Board after two quarter turns.
half_turn(Board, Turned) :-
    turn(Board, Quarter),
    turn(Quarter, Turned).
