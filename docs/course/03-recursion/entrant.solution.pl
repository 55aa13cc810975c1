%!  entrant(+Draw, ?Name) is nondet.
%
%   player(Name) is somewhere in Draw. A draw is player(Name) or match(Draw, Draw).
entrant(player(Name), Name).
entrant(match(Upper, _), Name) :-
    entrant(Upper, Name).
entrant(match(_, Lower), Name) :-
    entrant(Lower, Name).
