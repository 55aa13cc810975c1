% Counting and summing answers

%!  aggregate_all(+Template, :Goal, -Result) is semidet.
%
%   Sums up all the answers of Goal. Template is count, sum(Expression),
%   max(Expression), min(Expression), max(Number, Witness),
%   min(Number, Witness), bag(Term), set(Term), or a compound of those.
%   With no answers, max and min fail.
%
%   ?- aggregate_all(max(_V, _P), member(_P-_V, [rook-5,queen-9]), Best).
%   Best = max(9,queen)
aggregate_all(Template, _, _) :-
    var(Template),
    !,
    instantiation_error(Template).
aggregate_all(count, Goal, Count) :-
    !,
    aggregate_all(sum(1), Goal, Count).
aggregate_all(sum(Expression), Goal, Sum) :-
    !,
    (   '$fold_answers'(+, 0 + Expression, Goal, Total)
    ->  Sum = Total
    ;   Sum = 0
    ).
aggregate_all(max(Expression), Goal, Max) :-
    !,
    '$fold_answers'(max, Expression, Goal, Max).
aggregate_all(min(Expression), Goal, Min) :-
    !,
    '$fold_answers'(min, Expression, Goal, Min).
aggregate_all(Template, Goal, Result) :-
    witnessed(Template, Number),
    !,
    findall(Template, (Goal, must_be(number, Number)), Rows),
    summary(Template, Rows, Result).
aggregate_all(Template, Goal, Result) :-
    must_be_template(Template),
    findall(Template, Goal, Rows),
    summary(Template, Rows, Result).

witnessed(max(Number, _), Number).
witnessed(min(Number, _), Number).

%!  aggregate_all(+Template, +Discriminator, :Goal, -Result) is semidet.
%
%   As aggregate_all/3, but answers that agree in Discriminator and
%   Template count as one.
%
%   ?- aggregate_all(count, _X, member(_X, [a,b,a]), N).
%   N = 2
aggregate_all(Template, Discriminator, Goal, Result) :-
    must_be_template(Template),
    findall(Discriminator-Template, Goal, Answers),
    sort(Answers, Pairs),
    pairs_values(Pairs, Rows),
    summary(Template, Rows, Result).

%!  aggregate(+Template, :^Goal, -Result) is nondet.
%!  aggregate(+Template, +Discriminator, :^Goal, -Result) is nondet.
%
%   As aggregate_all/3 and aggregate_all/4, but like bagof/3 it gives a
%   result for each value of the other variables, and none for no answers.
%
%   ?- aggregate(count, _P^member(Side-_P, [white-k,black-k,black-q]), N).
%   Side = black, N = 2
aggregate(Template, Goal, Result) :-
    must_be_template(Template),
    bagof(Template, Goal, Rows),
    summary(Template, Rows, Result).

aggregate(Template, Discriminator, Goal, Result) :-
    must_be_template(Template),
    setof(Discriminator-Template, Goal, Pairs),
    pairs_values(Pairs, Rows),
    summary(Template, Rows, Result).

must_be_template(Template) :-
    (   nonvar(Template),
        \+ operation(Template),
        compound(Template)
    ->  compound_name_arguments(Template, _, Parts),
        maplist(must_be_operation, Parts)
    ;   must_be_operation(Template)
    ).

must_be_operation(Term) :-
    (   var(Term)
    ->  instantiation_error(Term)
    ;   operation(Term)
    ->  true
    ;   callable(Term)
    ->  domain_error(aggregate_template, Term)
    ;   type_error(aggregate_template, Term)
    ).

operation(count).
operation(sum(_)).
operation(bag(_)).
operation(set(_)).
operation(max(_)).
operation(min(_)).
operation(max(_, _)).
operation(min(_, _)).

% summary(+Template, +Rows, -Result): Rows has a copy of Template for each answer.
summary(Template, Rows, Result) :-
    (   operation(Template)
    ->  operate(Template, Rows, Value)
    ;   compound_name_arguments(Template, Name, Parts),
        foldl(column_summary(Rows), Parts, Values, 1, _),
        compound_name_arguments(Value, Name, Values)
    ),
    Result = Value.

column_summary(Rows, Operation, Value, Index, Next) :-
    maplist(arg(Index), Rows, Column),
    operate(Operation, Column, Value),
    Next is Index + 1.

operate(count, Rows, Count) :-
    length(Rows, Count).
operate(sum(_), Rows, Sum) :-
    maplist(arg(1), Rows, Expressions),
    sum_list(Expressions, Sum).
operate(bag(_), Rows, Bag) :-
    maplist(arg(1), Rows, Bag).
operate(set(_), Rows, Set) :-
    maplist(arg(1), Rows, Bag),
    sort(Bag, Set).
operate(max(_), Rows, Max) :-
    '$fold_answers'(max, Expression, member(max(Expression), Rows), Max).
operate(min(_), Rows, Min) :-
    '$fold_answers'(min, Expression, member(min(Expression), Rows), Min).
operate(max(_, _), [max(Expression, Witness)|Rows], Best) :-
    Value is Expression,
    foldl(better, Rows, max(Value, Witness), Best).
operate(min(_, _), [min(Expression, Witness)|Rows], Best) :-
    Value is Expression,
    foldl(better, Rows, min(Value, Witness), Best).

better(max(Expression, Witness), max(Record, Holder), Best) :-
    Value is Expression,
    (   Value > Record
    ->  Best = max(Value, Witness)
    ;   Best = max(Record, Holder)
    ).
better(min(Expression, Witness), min(Record, Holder), Best) :-
    Value is Expression,
    (   Value < Record
    ->  Best = min(Value, Witness)
    ;   Best = min(Record, Holder)
    ).

%!  foreach(:Generator, :Goal) is nondet.
%
%   Runs a copy of Goal for each answer of Generator, as one conjunction.
%   Unlike forall/2, it keeps the bindings of Goal's own variables.
%
%   ?- L = [_,_], foreach(between(1, 2, _I), nth1(_I, L, x)).
%   L = [x,x]
foreach(Generator, Goal) :-
    term_variables(Generator, Changing),
    findall(Changing, Generator, Rows),
    for_rows(Rows, Changing, Goal).

for_rows([], _, _).
for_rows([Row|Rows], Changing, Goal) :-
    copy_term(Changing, Goal, Row, Instance),
    call(Instance),
    for_rows(Rows, Changing, Goal).
