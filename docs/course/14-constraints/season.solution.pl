:- use_module(library(clpfd)).

%!  season(+Games, ?Points, -Record) is nondet.
%
%   Record is [Wins, Draws, Losses], for so many games and points.
season(Games, Points, [Wins, Draws, Losses]) :-
    [Wins, Draws, Losses] ins 0..Games,
    Wins + Draws + Losses #= Games,
    3 * Wins + Draws #= Points,
    label([Wins, Draws, Losses]).
