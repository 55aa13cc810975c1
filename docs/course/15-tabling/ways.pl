%!  ways(+Down, +Right, -Ways) is det.
%
%   A king has Ways routes to the square that is so far down and to the right.
% Write your clauses here.
