:- module(white, [home_rank/1]).

%!  home_rank(-Rank) is det.
%
%   White's pieces start on Rank. Other files can call this, and not rank/1.
home_rank(Rank) :-
    rank(Rank).

rank(1).
