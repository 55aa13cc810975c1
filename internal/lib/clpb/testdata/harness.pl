% Each way of solving problem(Vars, Formulas, Question, Weights) prints a line for each problem.

:- use_module(library(clpb)).

each(Way) :-
    forall(problem(Vars, Formulas, Question, Weights),
           ( call(Way, p(Vars, Formulas, Question, Weights), Result), print(Result), nl )).

% solutions(+Way, +Problem, -Sorted)
solutions(Way, p(Vars, Formulas, _, _), Sorted) :-
    findall(Row, call(Way, Vars, Formulas, Row), Rows),
    msort(Rows, Sorted).

table_rows(Vars, Formulas, Vars) :- bits(Vars, Vars), value(*(Formulas), 1).
labelled(Vars, Formulas, Vars) :- maplist(sat, Formulas), labeling(Vars).
unified(Vars, Formulas, Vars) :- maplist(sat, Formulas), bits(Vars, Row), Vars = Row.
copied(Vars, Formulas, Copy) :- findall(Vars, maplist(sat, Formulas), [Copy]), labeling(Copy).
copy_unified(Vars, Formulas, Copy) :- maplist(sat, Formulas), copy_term(Vars, Copy), bits(Vars, Row), Copy = Row.
recalled(Vars, Formulas, Copy) :-
    maplist(sat, Formulas), copy_term(Vars, Copy, Goals), maplist(call, Goals), labeling(Copy).
% Each formula has variables of its own, until they are all unified at once.
aliased(Vars, Formulas, Vars) :-
    maplist(apart(Vars), Formulas, Copies, Same), Copies = Same, labeling(Vars).

apart(Vars, Formula, Copy, Vars) :- copy_term(Vars-Formula, Copy-Own), sat(Own).

in_order(p(Vars, Formulas, _, _), Rows) :- findall(Vars, labelled(Vars, Formulas, _), Rows).

% What is known without labeling: the variables that are bound or equal, the truth of the question, the number
% of its solutions, and the heaviest solutions.
solver_report(Heaviest, p(Vars, Formulas, Question, Weights), Report) :-
    (   maplist(sat, Formulas)
    ->  copy_term(Vars, Shape, _),
        numbervars(Shape, 0, _),
        ( taut(Question, Truth) -> true ; Truth = open ),
        sat_count(Question * +[1|Vars], Count),
        findall(Maximum-Vars, call(Heaviest, Weights, Vars, Maximum), Found),
        msort(Found, Best),
        Report = [Shape, Truth, Count, Best]
    ;   Report = none
    ).

% SWI-Prolog's weighted_maximum/3 takes only unbound variables.
if_all_free(Weights, Vars, Maximum) :-
    term_variables(Vars, Free),
    Free == Vars,
    weighted_maximum(Weights, Vars, Maximum).

table_report(Problem, Report) :-
    Problem = p(Vars, _, Question, Weights),
    solutions(table_rows, Problem, Rows),
    (   Rows \== []
    ->  same_length(Vars, Places),
        foldl(column(Rows), Places, 1, _),
        maplist(shape(_), Places, Shape),
        numbervars(Shape, 0, _),
        aggregate_all(count, (member(Vars, Rows), value(Question, 1)), True),
        term_variables(Question-Vars, WithLocals),        % which sat_count/2 counts too
        length(WithLocals, All),
        length(Vars, Own),
        Count is True << (All - Own),
        ( True =:= 0 -> Truth = 0 ; length(Rows, True) -> Truth = 1 ; Truth = open ),
        findall(Sum-Row, (member(Row, Rows), foldl(weigh, Weights, Row, 0, Sum)), Weighed),
        max_member(Maximum-_, Weighed),
        findall(Maximum-Row, member(Maximum-Row, Weighed), Best),
        Report = [Shape, Truth, Count, Best]
    ;   Report = none
    ).

column(Rows, Column, I, Next) :- maplist(nth1(I), Rows, Column), Next is I + 1.

% A column with one value is that value, and equal columns share a variable, through the open list Known.
shape(Known, Column, Value) :- ( sort(Column, [Value]) -> true ; memberchk(Column-Value, Known) ).

weigh(Weight, Bit, Sum0, Sum) :- Sum is Sum0 + Weight * Bit.

bits(Like, Row) :- same_length(Like, Row), maplist(between(0, 1), Row).

% value(+Formula, ?Bit) is the meaning of a formula, with no use of the solver. In X^F, X is in no other place.
value(Formula, Bit) :- once(meaning(Formula, Value)), Bit = Value.

meaning(Bit, Bit) :- integer(Bit).
meaning(~F, Bit) :- value(F, A), Bit is 1 - A.
meaning(+(Fs), Bit) :- maplist(value, Fs, Bits), max_list([0|Bits], Bit).
meaning(*(Fs), Bit) :- maplist(value, Fs, Bits), min_list([1|Bits], Bit).
meaning(F + G, Bit) :- value(+[F,G], Bit).
meaning(F * G, Bit) :- value(*([F,G]), Bit).
meaning(F # G, Bit) :- value(F =\= G, Bit).
meaning(X^F, Bit) :- truth((between(0, 1, X), value(F, 1)), Bit).
meaning(card(Counts, Fs), Bit) :-
    maplist(value, Fs, Bits),
    sum_list(Bits, N),
    truth((member(N, Counts) ; member(Low-High, Counts), between(Low, High, N)), Bit).
meaning(Comparison, Bit) :-
    Comparison =.. [Op, F, G],
    value(F, A),
    value(G, B),
    truth(call(Op, A, B), Bit).

truth(Goal, Bit) :- ( \+ Goal -> Bit = 0 ; Bit = 1 ).
