% The transitive closure of a graph of 200 nodes, by right recursion: 200 tables that depend on each other.
:- table path/2.
path(X, Y) :- edge(X, Z), path(Z, Y).
path(X, Y) :- edge(X, Y).

edge(X, Y) :- between(1, 200, X), ( Y is X mod 200 + 1 ; Y is 7*X mod 200 + 1 ).

main :- abolish_all_tables, aggregate_all(count, path(_, _), 40000).
