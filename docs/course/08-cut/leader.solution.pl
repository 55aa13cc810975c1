%!  leader(+Balance, ?Leader) is semidet.
%
%   Leader is white from 2 up, black from -2 down, and otherwise nobody.
leader(Balance, Leader) :-
    (   Balance >= 2
    ->  Leader = white
    ;   Balance =< -2
    ->  Leader = black
    ;   Leader = nobody
    ).
