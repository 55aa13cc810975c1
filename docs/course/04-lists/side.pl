%!  side(+Colour, +Pieces, -Own) is det.
%
%   Own has the Pieces of that colour, in the same order.
% Write your clauses here.
