:- use_module(library(clpfd)).

%!  magic(?Cells) is nondet.
%
%   Cells is a magic square of the numbers from 1 to 9, row by row.
% Write your clauses here.
