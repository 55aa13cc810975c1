% The sieve of Eratosthenes, in the database.
:- dynamic(candidate/1).
:- dynamic(prime/1).

fill(N, Max) :- N > Max, !.
fill(N, Max) :- assertz(candidate(N)), M is N+1, fill(M, Max).

strike(N, _, Max) :- N > Max, !.
strike(N, Step, Max) :- ( retract(candidate(N)) -> true ; true ), M is N+Step, strike(M, Step, Max).

sieve(Max) :- retract(candidate(P)), !, assertz(prime(P)), First is P*P, strike(First, P, Max), sieve(Max).
sieve(_).

main :- retractall(prime(_)), fill(2, 1000), sieve(1000), findall(P, prime(P), Primes), length(Primes, 168).
