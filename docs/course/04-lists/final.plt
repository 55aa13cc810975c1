% ban: last/2, append/3, reverse/2

:- begin_tests(final).

test('the only item is the last', set(Item == [e4])) :-
    final([e4], Item).

test('it finds the last of several, and no other', set(Item == [nc6])) :-
    final([e4, e5, nf3, nc6], Item).

test('the last item may itself be a list', set(Item == [[bk,1,5]])) :-
    final([[wk,8,5], [bk,1,5]], Item).

test('the empty list has no last item', fail) :-
    final([], _).

:- end_tests(final).

valid_query(final(_, _)).
