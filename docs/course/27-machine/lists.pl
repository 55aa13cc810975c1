%!  may_match(@Head, @Goal) is semidet.
%
%   Their first arguments do not differ at the top, so the clause is worth trying.
may_match(Head, Goal) :-
    (   Head =.. [_, A|_],
        Goal =.. [_, B|_],
        nonvar(A),
        nonvar(B)
    ->  functor(A, Name, Arity),
        functor(B, Name, Arity)
    ;   true
    ).

%!  len(+List, -Length) is det.
len([], 0).
len([_|Rest], Length) :- len(Rest, Less), Length is Less + 1.

%!  join(?Front, ?Back, ?Whole) is nondet.
join([], Back, Back).
join([Item|Front], Back, [Item|Whole]) :- join(Front, Back, Whole).

%!  countdown(+N) is semidet.
countdown(0).
countdown(N) :- N > 0, M is N - 1, countdown(M).
