% Choosing and ordering answers

%!  limit(+Count, :Goal) is nondet.
%
%   Gives the first Count answers of Goal. Count may be infinite.
%
%   ?- findall(_X, limit(2, between(1, inf, _X)), L).
%   L = [1,2]
limit(Count, Goal) :-
    (   Count == infinite
    ->  call(Goal)
    ;   Count > 0,
        call_nth(Goal, Nth),
        (   Nth >= Count
        ->  !,
            Nth < Count + 1         % the cut does not stop a tabled call that is resumed
        ;   true
        )
    ).

%!  offset(+Count, :Goal) is nondet.
%
%   Gives the answers of Goal after the first Count.
%
%   ?- offset(2, member(X, [a,b,c])).
%   X = c
offset(Count, Goal) :-
    (   Count < 0
    ->  domain_error(not_less_than_zero, Count)
    ;   call_nth(Goal, Nth),
        Nth > Count
    ).

%!  order_by(+Orders, :Goal) is nondet.
%
%   Gives the answers of Goal sorted by a list of asc(Term) and
%   desc(Term), the most important first.
%
%   ?- order_by([desc(V)], member(P-V, [rook-5,queen-9])).
%   V = 9, P = queen
order_by(Orders, Goal) :-
    must_be(list, Orders),
    (   Orders == []
    ->  domain_error(non_empty_list, Orders)
    ;   maplist(direction, Orders, Directions, Keys)
    ),
    term_variables(Goal, Variables),
    Row =.. [row,Variables|Keys],
    findall(Row, Goal, Rows),
    sort_columns(Directions, 2, Rows, Sorted),
    member(Chosen, Sorted),
    arg(1, Chosen, Variables).

direction(Order, Direction, Key) :-
    (   var(Order)
    ->  instantiation_error(Order)
    ;   Order = asc(Key)
    ->  Direction = (@=<)
    ;   Order = desc(Key)
    ->  Direction = (@>=)
    ;   domain_error(order_specifier, Order)
    ).

% sort/4 is stable, so the most important column is sorted last.
sort_columns([], _, Rows, Rows).
sort_columns([Direction|Directions], Column, Rows, Sorted) :-
    Next is Column + 1,
    sort_columns(Directions, Next, Rows, Partly),
    sort(Column, Direction, Partly, Sorted).

%!  group_by(+By, +Template, :Goal, -Bag) is nondet.
%
%   As bagof/3, with a Bag for each value of the variables of By only.
%
%   ?- group_by(K, _V, member(K-_V, [b-1,a-2,a-3]), L).
%   K = a, L = [2,3]
group_by(By, Template, Goal, Bag) :-
    term_variables(By, Keys),
    findall(Keys-Template, Goal, Answers),
    bagof(Item, member(Keys-Item, Answers), Bag).
