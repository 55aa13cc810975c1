% A pattern matcher: backtracking regular expressions on a list, and tree patterns with segments.
match(empty, S, S).
match(char(C), [C|S], S).
match(any, [_|S], S).
match(class(Cs), [C|S], S) :- one_of(Cs, C).
match(seq(A,B), S0, S) :- match(A, S0, S1), match(B, S1, S).
match(alt(A,B), S0, S) :- ( match(A, S0, S) ; match(B, S0, S) ).
match(star(A), S0, S) :- match(A, S0, S1), match(star(A), S1, S).
match(star(_), S, S).

one_of([C|_], C) :- !.
one_of([_|Cs], C) :- one_of(Cs, C).

fits([], [], B, B).
fits([P|Ps], Items, B0, B) :- fits_one(P, Items, Rest, B0, B1), fits(Ps, Rest, B1, B).

fits_one(one(Name), [X|Xs], Xs, B0, B) :- !, bind(B0, Name, X, B).
fits_one(many(Name), Xs, Rest, B0, B) :- !, segment(Xs, Part, Rest), bind(B0, Name, Part, B).
fits_one([P|Ps], [X|Xs], Xs, B0, B) :- !, fits([P|Ps], X, B0, B).
fits_one(Word, [Word|Xs], Xs, B, B).

segment(Xs, [], Xs).
segment([X|Xs], [X|Part], Rest) :- segment(Xs, Part, Rest).

bind([], Name, Value, [Name=Value]).
bind([Key=Old|B], Name, Value, [Key=Old|B1]) :- ( Key == Name -> Old == Value, B1 = B ; bind(B, Name, Value, B1) ).

main :-
    atom_chars(abaabbabcabbbaacabababbaabcbbabaabbacabb, Text),
    Letter = alt(char(a), class([c,b])),
    findall(x, match(seq(star(Letter), seq(char(a), seq(star(any), seq(char(b), char(b))))), Text, _), [_|_]),
    findall(B, fits([many(p), [one(f), many(x), one(f), many(y)], many(q), many(x), many(r)],
                    [a, b, [f,a,b,g,f,c], c, [g,c,d,g], a, b, g, d, c, d, [h,h], e], [], B), [_|_]).
