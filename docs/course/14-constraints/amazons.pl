:- use_module(library(clpfd)).

%!  amazons(+Size, ?Columns) is nondet.
%
%   The amazon of each row stands in that column, and none attacks another.
% Write your clauses here.
