:- begin_tests(amazons).

test('one amazon fills a board of one square', set(Columns == [[1]])) :-
    amazons(1, Columns).

test('four queens have room on a board of size 4, but four amazons do not', fail) :-
    amazons(4, _).

test('nor is there room on a board of size 7', fail) :-
    amazons(7, _).

test('it finds the four ways on a board of size 10, in plain numbers',
     set(Columns == [[3,6,9,1,4,7,10,2,5,8], [4,8,1,5,9,2,6,10,3,7], [7,3,10,6,2,9,5,1,8,4], [8,5,2,10,7,4,1,9,6,3]])) :-
    amazons(10, Columns).

:- end_tests(amazons).
