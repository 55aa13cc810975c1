% The tests use everything above run/1. Leave it as it is.
:- dynamic noted/1, worth/2, minor/1, major/1, cheaper/2, pair/2.

note(Goal) :-
    functor(Goal, Name, _),
    assertz(noted(Name)).

forget :-
    retractall(noted(_)).

worth(pawn, 1).
worth(knight, 3).
worth(bishop, 3).
worth(rook, 5).

minor(Kind) :- Kind \== pawn, worth(Kind, Pawns), Pawns < 4.
major(Kind) :- worth(Kind, Pawns), Pawns > 1, \+ minor(Kind).
cheaper(Kind, Pawns) :- worth(Kind, Pawns), ( minor(Kind) ; Pawns < 2 ).
pair(Kind, Both) :- worth(Kind, Pawns), Both is 2 * Pawns.

%!  run(+Goal) is nondet.
%
%   Proves Goal from its clauses, and notes each goal whose clauses it looks for.
% Write your clauses here.
