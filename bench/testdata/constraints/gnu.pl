% What the problems use, in terms of GNU Prolog's solver.

domain(Vars, Low, High) :- fd_domain(Vars, Low, High).
different(Vars) :- fd_all_different(Vars).
equals(X, Y, Truth) :- X #= Y #<=> Truth.
allowed(Tuple, Rows) :- fd_relation(Rows, Tuple).
search(Vars) :- fd_labeling(Vars).
search_ff(Vars) :- fd_labeling(Vars, [variable_method(ff)]).
