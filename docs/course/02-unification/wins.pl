%!  wins(?Player, +Grid) is nondet.
%
%   Player, x or o, has three in a row, a column or a diagonal.
% Write your clauses here.
