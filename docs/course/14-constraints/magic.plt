:- begin_tests(magic).

test('it accepts a magic square', nondet) :-
    magic([2,7,6, 9,5,1, 4,3,8]).

test('the numbers must all differ', fail) :-
    magic([5,5,5, 5,5,5, 5,5,5]).

test('the diagonal from the top left counts', fail) :-
    magic([9,1,5, 2,6,7, 4,8,3]).

test('the diagonal from the top right counts', fail) :-
    magic([5,1,9, 7,6,2, 3,8,4]).

test('it finds all eight, in plain numbers',
     set(Cells == [[2,7,6,9,5,1,4,3,8], [2,9,4,7,5,3,6,1,8], [4,3,8,9,5,1,2,7,6], [4,9,2,3,5,7,8,1,6],
                   [6,1,8,7,5,3,2,9,4], [6,7,2,1,5,9,8,3,4], [8,1,6,3,5,7,4,9,2], [8,3,4,1,5,9,6,7,2]])) :-
    magic(Cells).

:- end_tests(magic).
