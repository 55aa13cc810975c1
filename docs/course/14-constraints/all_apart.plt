:- begin_tests(all_apart).

test('the empty list is all apart', nondet) :-
    all_apart([]).

test('different items are apart', nondet) :-
    all_apart([wk, square(e, 4), square(e, 5)]).

test('equal items are not, even with others between them', fail) :-
    all_apart([wq, wk, bk, wk]).

test('it keeps watch over items that are chosen later', set(One-Other == [bk-wq, wq-bk])) :-
    all_apart([One, wk, Other]),
    member(One, [wk, wq, bk]),
    member(Other, [wk, wq, bk]).

:- end_tests(all_apart).

valid_query(all_apart(List)) :-
    ground(List).
