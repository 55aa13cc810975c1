% What the problems use, in terms of library(clpfd).
:- use_module(library(clpfd)).

domain(Vars, Low, High) :- Vars ins Low..High.
different(Vars) :- all_different(Vars).
equals(X, Y, Truth) :- X #= Y #<==> Truth.
allowed(Tuple, Rows) :- tuples_in([Tuple], Rows).
search(Vars) :- label(Vars).
search_ff(Vars) :- labeling([ff], Vars).
