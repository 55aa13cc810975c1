% A meta-interpreter that builds a proof, running a sort and a search through clause/2.
:- dynamic sorted/2, split/4, join/3, route/4, road/2, absent/2.

solve(true, true) :- !.
solve((A,B), (P,Q)) :- !, solve(A, P), solve(B, Q).
solve(Goal, given) :- primitive(Goal), !, call(Goal).
solve(Goal, Goal-Proof) :- clause(Goal, Body), solve(Body, Proof).

primitive(_ =< _).
primitive(_ > _).
primitive(_ \== _).

sorted([], []).
sorted([P|Xs], Sorted) :- split(Xs, P, Low, High), sorted(Low, L), sorted(High, H), join(L, [P|H], Sorted).

split([], _, [], []).
split([X|Xs], P, [X|Low], High) :- X =< P, split(Xs, P, Low, High).
split([X|Xs], P, Low, [X|High]) :- X > P, split(Xs, P, Low, High).

join([], L, L).
join([X|Xs], L, [X|R]) :- join(Xs, L, R).

route(To, To, Seen, Seen).
route(From, To, Seen, Route) :- road(From, Next), absent(Seen, Next), route(Next, To, [Next|Seen], Route).

absent([], _).
absent([Y|Ys], X) :- X \== Y, absent(Ys, X).

road(a,b). road(a,c). road(b,c). road(b,d). road(c,a). road(c,d). road(c,e). road(d,b). road(d,e). road(e,a). road(e,f).

main :-
    solve(sorted([27,74,17,33,94,18,46,83,65,2,32,53,28,85,99,47,28,82,6,11,55,29,39,81,90,37,10,0,66,51], [0|_]), _),
    findall(R, solve(route(a, f, [a], R), _), [_,_|_]).
