:- begin_tests(steps).

test('true uses no clause', set(Steps == [0])) :-
    steps(true, Steps).

test('a fact is one step', set(Steps == [1])) :-
    steps(protects(b2, c3), Steps).

test('a rule is one step more than its body', set(Steps == [2])) :-
    steps(supports(b2, c3), Steps).

test('the goals of a body add up', set(Steps == [7])) :-
    steps(chain(b2, c3, d4), Steps).

test('it gives every answer with its own count', set(Front-Steps == [c3-2, d4-4, e5-6])) :-
    steps(supports(b2, Front), Steps).

test('a goal with no proof has no count', fail) :-
    steps(supports(e5, b2), _).

:- end_tests(steps).
