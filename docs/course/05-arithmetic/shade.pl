%!  shade(+Row, +Column, ?Shade) is semidet.
%
%   Shade is light or dark. The square in row 1, column 1 is light.
% Write your clauses here.
