%!  show(+Size, +Pieces) is det.
%
%   Prints a board of Size rows and columns. Pieces is a list of [Id, Row, Column].
% Write your clauses here.
