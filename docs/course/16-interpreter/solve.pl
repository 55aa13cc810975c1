solve(true) :-
    !.
solve((First, Rest)) :-
    !,
    solve(First),
    solve(Rest).
solve(Goal) :-
    clause(Goal, Body),
    solve(Body).

% The same, but it prints each goal as it is proved.
narrate(true) :-
    !.
narrate((First, Rest)) :-
    !,
    narrate(First),
    narrate(Rest).
narrate(Goal) :-
    clause(Goal, Body),
    narrate(Body),
    format("so ~w~n", [Goal]).

% A program to interpret.
:- dynamic protects/2, supports/2.

protects(b2, c3).
protects(c3, d4).

supports(Back, Front) :-
    protects(Back, Front).
supports(Back, Front) :-
    protects(Back, Between),
    supports(Between, Front).
