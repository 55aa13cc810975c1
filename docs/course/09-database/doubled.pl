%!  doubled(+Id, +Pieces, -Columns) is det.
%
%   Columns is the sorted list of the columns with more than one Id in them.
% Write your clauses here.
