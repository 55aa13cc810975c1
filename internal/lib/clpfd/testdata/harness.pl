% Each way of solving problem(Vars, Values, Goals, Options) prints a line of solutions for each problem.

:- use_module(library(clpfd)).

each(Way) :-
    forall(problem(Vars, Values, Goals, Options),
           ( catch(call(Way, Vars, Values, Goals, Options, Solutions), error(Solutions, _), true),
             print(Solutions),
             nl
           )).

labelled(Vars, _, Goals, _, Solutions) :-
    findall(Vars, (maplist(call, Goals), label(Vars)), Solutions).

% The constraints go through findall/3 before they are solved.
copied(Vars, _, Goals, _, Solutions) :-
    findall(Vars, maplist(call, Goals), Copies),
    findall(Copy, (member(Copy, Copies), label(Copy)), Solutions).

% The goals that an answer would show are called on a copy, with the flag clpfd_monotonic set or not.
recalled(Monotonic, Vars, _, Goals, _, Solutions) :-
    findall(Copy, (maplist(call, Goals), recall(Monotonic, Vars, Copy), label(Copy)), Solutions).

recall(Monotonic, Vars, Copy) :-
    setup_call_cleanup(set_prolog_flag(clpfd_monotonic, Monotonic),
                       ( copy_term(Vars, Copy, Residual), maplist(call, Residual) ),
                       set_prolog_flag(clpfd_monotonic, false)).

% Prolog does the search, on a copy, and binds all the variables at once.
unified(Vars, Values, Goals, _, Solutions) :-
    findall(Copy, (maplist(call, Goals), copy_term(Vars, Copy), candidate(Values, Row), Copy = Row), Solutions).

% A frozen goal on each variable makes the search pause.
with_options(Vars, _, Goals, Options, Solutions) :-
    Vars = [First|_],
    findall(Vars, (maplist(call, Goals), freeze(First, true), labeling(Options, Vars)), Found),
    msort(Found, Solutions).

% Any other choice of variable depends on how much each constraint removes.
in_order(Vars, _, Goals, [_|Options], Solutions) :-
    findall(Vars, (maplist(call, Goals), labeling(Options, Vars)), Solutions).

% SWI-Prolog does not finish some problems with large numbers.
limited(Way, Vars, Values, Goals, Options, Solutions) :-
    call_with_inference_limit(call(Way, Vars, Values, Goals, Options, Found), 300000, Result),
    (   Result == inference_limit_exceeded
    ->  Solutions = unfinished
    ;   Solutions = Found
    ).

brute_force(Vars, Values, Goals, _, Solutions) :-
    findall(Vars, (candidate(Values, Vars), maplist(holds, Goals)), Solutions).

candidate(Values, Row) :-
    maplist(msort, Values, Sorted),
    maplist(member, Row, Sorted).

% holds(+Goal) is the meaning of each constraint on integers, with no use of the solver.
holds((P, Q)) :- holds(P), holds(Q).
holds(X = Y) :- X = Y.
holds(X in Domain) :- within(Domain, X), !.
holds(X #= Y) :- value(X, A), value(Y, B), A =:= B.
holds(X #\= Y) :- value(X, A), value(Y, B), A =\= B.
holds(X #< Y) :- value(X, A), value(Y, B), A < B.
holds(X #=< Y) :- value(X, A), value(Y, B), A =< B.
holds(X #> Y) :- holds(Y #< X).
holds(X #>= Y) :- holds(Y #=< X).
holds(#\ P) :- truth(P, 0).
holds(P #\/ Q) :- truth(P, A), truth(Q, B), A + B > 0.
holds(P #/\ Q) :- truth(P, 1), truth(Q, 1).
holds(P #\ Q) :- truth(P, A), truth(Q, B), A =\= B.
holds(P #==> Q) :- truth(P, A), truth(Q, B), A =< B.
holds(P #<== Q) :- holds(Q #==> P).
holds(P #<==> Q) :- truth(P, A), truth(Q, A).
holds(all_different(Xs)) :- sort(Xs, Set), same_length(Xs, Set).
holds(all_distinct(Xs)) :- holds(all_different(Xs)).
holds(sum(Xs, Op, Y)) :- sum_list(Xs, Sum), compares(Op, Sum, Y).
holds(scalar_product(Cs, Xs, Op, Y)) :- maplist(times, Cs, Xs, Terms), holds(sum(Terms, Op, Y)).
holds(element(I, Xs, X)) :- between(1, 4, I), nth1(I, Xs, X).
holds(tuples_in([Tuple], Rows)) :- memberchk(Tuple, Rows).
holds(global_cardinality(Xs, Pairs)) :-
    forall(member(X, Xs), memberchk(X-_, Pairs)),
    forall(member(Key-Count, Pairs), aggregate_all(count, member(Key, Xs), Count)).
holds(circuit(Xs)) :-
    length(Xs, N),
    numlist(1, N, Nodes),
    msort(Xs, Nodes),
    foldl(hop(Xs), Nodes, Visited, 1, _),
    msort(Visited, Nodes).
holds(serialized(Starts, Durations)) :-
    pairs_keys_values(Tasks, Starts, Durations),
    forall((select(S-D, Tasks, Others), member(T-E, Others)), (S + D =< T ; T + E =< S)).
holds(lex_chain(Lists)) :- msort(Lists, Lists).
holds(chain(Xs, Op)) :- forall(nextto(X, Y, Xs), compares(Op, X, Y)).
holds(cumulative(Tasks, [limit(Limit)])) :-
    forall(member(task(_, D, _, Use, _), Tasks), (D > 0, Use >= 0)),
    forall(member(task(Now, _, _, _, _), Tasks),
           ( aggregate_all(sum(Use), (member(task(S, D, _, Use, _), Tasks), S =< Now, Now < S + D), Total),
             Total =< Limit
           )).
holds(disjoint2([r(X, W, Y, H), r(X2, W2, Y2, H2)])) :-
    once((X + W =< X2 ; X2 + W2 =< X ; Y + H =< Y2 ; Y2 + H2 =< Y)).

within(A \/ B, X) :- !, (within(A, X) ; within(B, X)).
within(Low..High, X) :- !, X >= Low, (High == sup -> true ; X =< High).
within(X, X).

truth(P, Truth) :- integer(P), !, Truth = P.
truth(P, Truth) :- (holds(P) -> Truth = 1 ; Truth = 0).

compares(Op, X, Y) :- Goal =.. [Op, X, Y], holds(Goal).

times(X, Y, Z) :- Z is X * Y.

hop(Xs, _, To, From, To) :- nth1(From, Xs, To).

value(N, N) :- integer(N), !.
value(Expr, Value) :-
    Expr =.. [Op|Args],
    maplist(value, Args, Values),
    Ground =.. [Op|Values],
    (   Ground = 0 ^ N, N < 0
    ->  Value = 0
    ;   catch(Value is Ground, error(_, _), fail),
        integer(Value)
    ).
