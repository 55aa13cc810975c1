:- begin_tests(how_many).

test('the empty list has none', set(Count == [0])) :-
    how_many(white, [], Count).

test('it counts the items for which the goal succeeds, repeats included', set(Count == [3])) :-
    how_many(white, [wp, bk, wp, wq], Count).

test('the goal may have arguments of its own', set(Count == [2])) :-
    how_many(<(3), [1, 5, 3, 9], Count).

test('an item counts once, however many answers the goal has', set(Count == [2])) :-
    how_many(has_pieces, [white, green, black], Count).

:- end_tests(how_many).

valid_query(how_many(Goal, List, _)) :-
    (   compound(Goal)
    ->  maplist(number, List)
    ;   true
    ).
