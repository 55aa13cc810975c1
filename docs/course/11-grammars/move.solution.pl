% The tests use these rules. Leave them as they are.
letter(king)   --> ['K'].
letter(queen)  --> ['Q'].
letter(rook)   --> ['R'].
letter(bishop) --> ['B'].
letter(knight) --> ['N'].

file(File) --> [File], { member(File, [a, b, c, d, e, f, g, h]) }.

square(File-Rank) --> file(File), [Digit], { nth1(Rank, ['1', '2', '3', '4', '5', '6', '7', '8'], Digit) }.

%!  move(-Kind, -Action, -Square)// is semidet.
%
%   A piece of that kind moves to Square, or takes on it. Action is moves or takes.
move(Kind, Action, Square) --> mover(Kind, Action), square(Square), check.

mover(Kind, moves) --> letter(Kind).
mover(Kind, takes) --> letter(Kind), [x].
mover(pawn, moves) --> [].
mover(pawn, takes) --> file(_), [x].

check --> [].
check --> ['+'].
