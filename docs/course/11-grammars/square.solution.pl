%!  square(?Row, ?Column)// is nondet.
%
%   The two characters of that square's name, such as [e, '4'].
square(Row, Column) --> file(Column), rank(Row).

file(Column) --> [Letter], { nth1(Column, [a, b, c, d, e, f, g, h], Letter) }.

rank(Row) --> [Digit], { nth1(Row, ['8', '7', '6', '5', '4', '3', '2', '1'], Digit) }.
