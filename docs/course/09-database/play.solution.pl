% The tests use at/2 and new_game/0. Leave them as they are.
:- dynamic at/2.

new_game :-
    retractall(at(_, _)),
    forall(member(Square-Id, [a1-wr, e1-wk, a8-br]), assertz(at(Square, Id))).

%!  play(+From, +To) is semidet.
%
%   Moves the piece on From to To, unless a piece of its own colour is there.
play(From, To) :-
    at(From, Id),
    piece(Id, Colour, _),
    \+ ( at(To, Other), piece(Other, Colour, _) ),
    retractall(at(From, _)),
    retractall(at(To, _)),
    assertz(at(To, Id)).
