% Incremental tables: 100 chains of 20 links, of which one changes between the questions about them all.
:- dynamic link/2 as incremental.
:- table reaches/2 as incremental.
reaches(X, Y) :- link(X, Y).
reaches(X, Z) :- reaches(X, Y), link(Y, Z).

:- forall((between(1, 100, Chain), between(1, 20, I)),
          ( From is 100*Chain + I, To is From + 1, assertz(link(From, To)) )).

reached(Count) :-
    aggregate_all(count, (between(1, 100, Chain), Start is 100*Chain + 1, reaches(Start, _)), Count).

main :-
    forall(between(1, 30, Chain),
           ( End is 100*Chain + 21,
             assertz(link(End, beyond)),
             reached(2001),
             retract(link(End, beyond))
           )).
