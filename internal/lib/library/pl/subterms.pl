% Searching and changing subterms

%!  sub_term(?Part, @Term) is nondet.
%
%   Part is Term or stands somewhere inside it.
%
%   ?- sub_term(at(X), move(rook, at(a1))).
%   X = a1
sub_term(Term, Term).
sub_term(Part, Term) :-
    compound(Term),
    arg(_, Term, Argument),
    sub_term(Part, Argument).

%!  sub_var(@Part, @Term) is nondet.
%
%   Succeeds once for each subterm that is identical to Part.
%
%   ?- member(X, [z,b]), sub_var(X, f(_, g(b))).
%   X = b
sub_var(Part, Term) :-
    sub_term(Found, Term),
    Found == Part.

%!  contains_term(?Part, @Term) is semidet.
%!  free_of_term(@Part, @Term) is semidet.
%
%   Some subterm unifies with Part, or none does.
%
%   ?- contains_term(g(X), f(g(1), g(2))).
%   X = 1
contains_term(Part, Term) :-
    once(sub_term(Part, Term)).

free_of_term(Part, Term) :-
    \+ sub_term(Part, Term).

%!  contains_var(@Part, @Term) is semidet.
%!  free_of_var(@Part, @Term) is semidet.
%
%   Some subterm is identical to Part, or none is.
%
%   ?- member(X, [a,b]), free_of_var(X, f(a, _)).
%   X = b
contains_var(Part, Term) :-
    once(sub_var(Part, Term)).

free_of_var(Part, Term) :-
    \+ sub_var(Part, Term).

%!  occurrences_of_term(@Part, @Term, -Count) is det.
%!  occurrences_of_var(@Part, @Term, -Count) is det.
%
%   Counts the subterms that unify with Part, or are identical to it.
%
%   ?- occurrences_of_var(a, f(a, _, g(a)), N).
%   N = 2
occurrences_of_term(Part, Term, Count) :-
    aggregate_all(count, sub_term(Part, Term), Count).

occurrences_of_var(Part, Term, Count) :-
    aggregate_all(count, sub_var(Part, Term), Count).

%!  same_functor(?Term1, ?Term2) is semidet.
%
%   The terms have the same name and arity.
%
%   ?- same_functor(f(a), T), arg(1, T, b).
%   T = f(b)
same_functor(Term1, Term2) :-
    (   nonvar(Term1)
    ->  functor(Term1, Name, Arity, Type),
        functor(Term2, Name, Arity, Type)
    ;   functor(Term2, Name, Arity, Type),
        functor(Term1, Name, Arity, Type)
    ).

%!  mapargs(:Goal/2, ?Term1, ?Term2) is nondet.
%
%   As maplist/3, over the arguments of two compounds.
%
%   ?- mapargs(succ, at(1, 2), T).
%   T = at(2,3)
mapargs(Goal, Term1, Term2) :-
    same_functor(Term1, Term2),
    Term1 =.. [_|Arguments1],
    Term2 =.. [_|Arguments2],
    maplist(Goal, Arguments1, Arguments2).

%!  mapsubterms(:Goal/2, +Term0, -Term) is det.
%
%   Replaces each outermost bound subterm for which call(Goal, Old, New)
%   succeeds.
%
%   ?- mapsubterms([pawn,queen]>>true, [king,at(pawn, e8)], T).
%   T = [king,at(queen,e8)]
mapsubterms(Goal, Term0, Term) :-
    (   nonvar(Term0),
        call(Goal, Term0, New)
    ->  Term = New
    ;   compound(Term0)
    ->  compound_name_arguments(Term0, Name, Arguments0),
        maplist(mapsubterms(Goal), Arguments0, Arguments),
        compound_name_arguments(Term, Name, Arguments)
    ;   Term = Term0
    ).

%!  subsumes_chk(@General, @Specific) is semidet.
%!  subsumes(?General, @Specific) is semidet.
%
%   As subsumes_term/2. subsumes/2 then unifies the two.
%
%   ?- subsumes(f(X), f(a)).
%   X = a
subsumes_chk(General, Specific) :-
    subsumes_term(General, Specific).

subsumes(General, Specific) :-
    subsumes_term(General, Specific),
    General = Specific.

%!  foldsubterms(:Step/3, +Term, ?Start, ?End) is det.
%
%   As foldl/4 over the largest parts of Term for which Step succeeds.
%
%   ?- foldsubterms([_X,_A,_B]>>(integer(_X), plus(_X, _A, _B)), f(1, g(2)), 0, Sum).
%   Sum = 3
foldsubterms(Step, Term, Start, End) :-
    (   nonvar(Term),
        call(Step, Term, Start, Next)
    ->  End = Next
    ;   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        foldl(foldsubterms(Step), Arguments, Start, End)
    ;   End = Start
    ).

%!  varnumbers(+Numbered, -Term) is det.
%
%   The reverse of numbervars/1: Term has a fresh variable for each '$VAR'(N).
%
%   ?- varnumbers(f('$VAR'(0), '$VAR'(0)), f(a, X)).
%   X = a
varnumbers(Numbered, Term) :-
    mapsubterms(variable_for(_Table), Numbered, Term).

% The table is a partial list, which memberchk/2 extends.
variable_for(Table, '$VAR'(N), Variable) :-
    must_be(nonneg, N),
    memberchk(N-Variable, Table).

%!  comma_list(?Conjunction, ?Goals) is det.
%!  semicolon_list(?Disjunction, ?Goals) is det.
%
%   Converts between (A, B, C) or (A ; B ; C) and [A,B,C].
%
%   ?- comma_list((a, b, c), L).
%   L = [a,b,c]
comma_list(Conjunction, Goals) :-
    operands(',', Conjunction, Goals).

semicolon_list(Disjunction, Goals) :-
    operands(;, Disjunction, Goals).

operands(Operator, Term, Operands) :-
    (   var(Term),
        is_list(Operands)
    ->  reverse(Operands, [Last|Earlier]),
        foldl(join(Operator), Earlier, Last, Term)
    ;   split(Operator, Term, Operands, [])
    ).

join(Operator, Left, Right, Term) :-
    Term =.. [Operator,Left,Right].

split(Operator, Term, Operands, Rest) :-
    (   compound(Term),
        compound_name_arguments(Term, Operator, [Left,Right])
    ->  foldl(split(Operator), [Left,Right], Operands, Rest)
    ;   Operands = [Term|Rest]
    ).
