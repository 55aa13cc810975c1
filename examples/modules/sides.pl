:- use_module(white, [home_rank/1 as white_rank]).
:- use_module(black, [home_rank/1 as black_rank]).

%!  distance(-Ranks) is det.
distance(Ranks) :-
    white_rank(White),
    black_rank(Black),
    Ranks is Black - White.
