:- begin_tests(cousins).

test('the facts of parent/2 are as they were given',
     set(Parent-Child == [bob-ann, bob-pat, joe-eve, liz-joe, pat-jim, tom-bob, tom-liz])) :-
    parent(Parent, Child).

test('two children of one parent are siblings', nondet) :-
    sibling(ann, pat).

test('nobody is their own sibling', fail) :-
    sibling(ann, ann).

test('it lists every pair of siblings', set(One-Other == [ann-pat, bob-liz, liz-bob, pat-ann])) :-
    sibling(One, Other).

test('the children of siblings are cousins', nondet) :-
    cousin(ann, joe).

test('siblings are not cousins', fail) :-
    cousin(ann, pat).

test('it lists every pair of cousins', set(One-Other == [ann-joe, joe-ann, joe-pat, pat-joe])) :-
    cousin(One, Other).

:- end_tests(cousins).

valid_query(sibling(_, _)).
valid_query(cousin(_, _)).
