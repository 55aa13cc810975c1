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
% Write your rules here.
