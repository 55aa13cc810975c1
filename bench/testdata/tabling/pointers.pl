% Datalog with a recursion that is not linear: what each of 60 variables of a program may point to.
:- table points/2, holds/2.
points(V, Object) :- new(V, Object).
points(V, Object) :- copy(V, W), points(W, Object).
points(V, Object) :- load(V, W), points(W, Box), holds(Box, Object).

holds(Box, Object) :- store(V, W), points(V, Box), points(W, Object).

variable(V, Every) :- between(1, 60, V), V mod Every =:= 0.
new(V, object(V)) :- variable(V, 4).
copy(V, W) :- variable(V, 1), W is V * 7 mod 60 + 1.
load(V, W) :- variable(V, 3), W is V * 11 mod 60 + 1.
store(V, W) :- variable(V, 5), W is V * 13 mod 59 + 1.

main :- abolish_all_tables, aggregate_all(count, points(_, _), Count), Count > 60.
