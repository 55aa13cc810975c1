%!  backwards(+List, -Reversed) is det.
%
%   Reversed has the items of List, last first.
% Write your clauses here.
