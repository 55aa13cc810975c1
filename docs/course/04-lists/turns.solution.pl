%!  turns(?Moves, ?White, ?Black) is semidet.
%
%   White has the first, third, fifth ... of Moves, and Black has the others.
turns([], [], []).
turns([Move|Moves], [Move|White], Black) :-
    turns(Moves, Black, White).
