%!  king_steps(+From, +To, -Steps) is det.
%
%   A king needs Steps moves between the two squares, each a [Row, Column].
% Write your clauses here.
