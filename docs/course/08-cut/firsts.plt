% ban: list_to_set/2

:- begin_tests(firsts).

test('the empty list stays empty', set(Firsts == [[]])) :-
    firsts([], Firsts).

test('a list without repeats keeps its order', set(Firsts == [[wr, wk, wq]])) :-
    firsts([wr, wk, wq], Firsts).

test('a repeat is always dropped', set(Firsts == [[wp]])) :-
    firsts([wp, wp, wp], Firsts).

test('the first of each stays, not the last', set(Firsts == [[wr, wp, wk]])) :-
    firsts([wr, wp, wk, wp, wr], Firsts).

:- end_tests(firsts).

valid_query(firsts(_, _)).
