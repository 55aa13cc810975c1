:- module(black, [home_rank/1]).

%!  home_rank(-Rank) is det.
%
%   Black's pieces start on Rank. This rank/1 has nothing to do with white's.
home_rank(Rank) :-
    rank(Rank).

rank(8).
