% Programs with one usual mistake each, for why/1,2 and `chessprolog check` to find.

edge(a, b).
edge(b, a).
edge(b, c).

path(X, X).
path(X, Y) :- edge(X, Z), path(Z, Y).

factorial(0, 1).
factorial(N, F) :- M is N - 1, factorial(M, G), F is N * G.

man(al).
man(bo).
married(al).
bachelor(X) :- \+ married(X), man(X).

larger(X, Y, X) :- X >= Y, !.
larger(_, Y, Y).

even(N) :- N mod 2 = 0.

sentence --> [the], noun, [sleeps].
noun --> [cat].
noun --> [dog].
