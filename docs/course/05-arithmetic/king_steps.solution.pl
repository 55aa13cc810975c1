%!  king_steps(+From, +To, -Steps) is det.
%
%   A king needs Steps moves between the two squares, each a [Row, Column].
king_steps([Row, Column], [ToRow, ToColumn], Steps) :-
    Steps is max(abs(ToRow - Row), abs(ToColumn - Column)).
