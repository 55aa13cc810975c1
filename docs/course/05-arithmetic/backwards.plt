% ban: reverse/2, append/3

:- begin_tests(backwards).

test('the empty list stays empty', set(Reversed == [[]])) :-
    backwards([], Reversed).

test('the last item comes first', set(Reversed == [[nf3, e5, e4]])) :-
    backwards([e4, e5, nf3], Reversed).

test('an item that is a list stays as it is', set(Reversed == [[[bk,1,5], [wk,8,5]]])) :-
    backwards([[wk,8,5], [bk,1,5]], Reversed).

test('it is quick on 3,000 items', [true(First == 3000), nondet]) :-
    numlist(1, 3000, Numbers),
    backwards(Numbers, Reversed),
    Reversed = [First|_].

:- end_tests(backwards).

valid_query(backwards(_, _)).
