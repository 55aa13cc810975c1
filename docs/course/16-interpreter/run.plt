:- begin_tests(run).

test('it proves facts', set(Kind == [bishop, knight])) :-
    run(worth(Kind, 3)).

test('it does arithmetic', set(Both == [10])) :-
    run(pair(rook, Both)).

test('a comparison can fail', set(Kind == [knight])) :-
    member(Kind, [pawn, knight, rook]),
    run(minor(Kind)).

test('it tries both sides of a semicolon', set(Kind == [bishop, knight, pawn])) :-
    run(cheaper(Kind, _)).

test('it negates', set(Kind == [rook])) :-
    run(major(Kind)).

test('it notes the goals of the program, and no others', set(Name == [pair, worth])) :-
    forget,
    run(pair(rook, _)),
    noted(Name).

test('it notes the goals inside a semicolon', set(Name == [cheaper, minor, worth])) :-
    forget,
    run(cheaper(knight, _)),
    noted(Name).

test('it notes the goals inside a negation', set(Name == [major, minor, worth])) :-
    forget,
    run(major(rook)),
    noted(Name).

:- end_tests(run).
