%!  shade(+Row, +Column, ?Shade) is semidet.
%
%   Shade is light or dark. The square in row 1, column 1 is light.
shade(Row, Column, light) :-
    (Row + Column) mod 2 =:= 0.
shade(Row, Column, dark) :-
    (Row + Column) mod 2 =:= 1.
