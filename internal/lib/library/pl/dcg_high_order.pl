% Grammar rules that take rules

%!  sequence(:Element/3, ?List)// is nondet.
%!  sequence(:Element/3, :Separator//, ?List)// is nondet.
%!  sequence(:Open//, :Element/3, :Separator//, :Close//, ?List)// is semidet.
%
%   A run of Element, each of which gives an item of List. The longest
%   run comes first.
%
%   ?- phrase(sequence(integer, `,`, L), `1,2,3`).
%   L = [1,2,3]
sequence(Element, [X|Xs]) --> call(Element, X), sequence(Element, Xs).
sequence(_, []) --> [].

sequence(Element, Separator, List) -->
    (   { List = [X|Xs] },
        call(Element, X)
    *-> (   rule(Separator),
            { Xs = [_|_] }
        ->  !,
            sequence(Element, Separator, Xs)
        ;   { Xs = [] }
        )
    ;   { List = [] }
    ).

sequence(Open, Element, Separator, Close, List) -->
    rule(Open),
    sequence(Element, Separator, List),
    rule(Close),
    !.

%!  optional(:Match//, :Default//)// is semidet.
%
%   Match if it is there, and otherwise Default.
%
%   ?- phrase(optional(integer(N), {N = 1}), []).
%   N = 1
optional(Match, _) --> rule(Match), !.
optional(_, Default) --> rule(Default), !.

%!  foreach(:Generator, :Element//)// is nondet.
%!  foreach(:Generator, :Element//, :Separator//)// is nondet.
%
%   A copy of Element for each answer of Generator.
%
%   ?- phrase(foreach(between(1, 3, _N), integer(_N), ","), _Cs), atom_codes(A, _Cs).
%   A = '1,2,3'
foreach(Generator, Element) -->
    foreach(Generator, Element, []).

foreach(Generator, Element, Separator) -->
    {   term_variables(Generator, Changing),
        findall(Changing, Generator, Rows)
    },
    elements(Rows, Changing, Element, Separator).

elements([], _, _, _) --> [].
elements([Row|Rows], Changing, Element, Separator) -->
    { copy_term(Changing, Element, Row, Instance) },
    rule(Instance),
    (   { Rows == [] }
    ->  []
    ;   rule(Separator),
        elements(Rows, Changing, Element, Separator)
    ).

%!  call_dcg(:Body//, ?State0, ?State) is nondet.
%
%   As phrase/3, but the states need not be lists.
%
%   ?- call_dcg((call(succ), call(succ)), 1, N).
%   N = 3
call_dcg(Body, State0, State) :-
    dcg_translate_rule((body --> Body), (body(In, Out) :- Goal)),
    In = State0,
    Out = State,
    call(Goal).

rule(Body, Text, Rest) :-
    phrase(Body, Text, Rest).
