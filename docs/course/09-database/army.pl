%!  army(+Colour, +Pieces, -Kinds) is det.
%
%   Kinds has the kind of each piece of that colour, in any order.
% Write your clauses here.
