:- use_module(library(clpfd)).

%!  season(+Games, ?Points, -Record) is nondet.
%
%   Record is [Wins, Draws, Losses], for so many games and points.
% Write your clauses here.
