%!  occupant(+Pieces, +Row, +Column, -Id) is det.
%
%   Id is the piece on that square, or '--' if it is empty.
% Write your clauses here.
