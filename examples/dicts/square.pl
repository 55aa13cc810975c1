% Squares as dicts. The tag square names this module, so its functions work on them.
:- module(square, [steps/3]).

%!  steps(+From, +To, -Steps) is det.
%
%   A king needs Steps moves to go from one square to the other.
steps(From, To, Steps) :-
    Steps is max(abs(From.row - To.row), abs(From.column - To.column)).

Square.up(Rows) := Square.put(row, Row) :-
    Row is Square.row - Rows.
