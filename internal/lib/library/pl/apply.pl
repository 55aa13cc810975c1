% Applying a goal to a list

% Each helper takes its list first, so that it leaves no choice point.

%!  maplist(:Goal/1, ?As) is nondet.
%!  maplist(:Goal/2, ?As, ?Bs) is nondet.
%!  maplist(:Goal/3, ?As, ?Bs, ?Cs) is nondet.
%!  maplist(:Goal/4, ?As, ?Bs, ?Cs, ?Ds) is nondet.
%!  maplist(:Goal/5, ?As, ?Bs, ?Cs, ?Ds, ?Es) is nondet.
%!  maplist(:Goal/6, ?As, ?Bs, ?Cs, ?Ds, ?Es, ?Fs) is nondet.
%
%   Goal holds for the first items of the lists, and for their second
%   items, and so on. The lists have the same length.
%
%   ?- maplist(succ, [1,2,3], L).
%   L = [2,3,4]
maplist(Goal, As) :-
    map(As, Goal).

map([], _).
map([A|As], Goal) :-
    call(Goal, A),
    map(As, Goal).

maplist(Goal, As, Bs) :-
    map(As, Bs, Goal).

map([], [], _).
map([A|As], [B|Bs], Goal) :-
    call(Goal, A, B),
    map(As, Bs, Goal).

maplist(Goal, As, Bs, Cs) :-
    map(As, Bs, Cs, Goal).

map([], [], [], _).
map([A|As], [B|Bs], [C|Cs], Goal) :-
    call(Goal, A, B, C),
    map(As, Bs, Cs, Goal).

maplist(Goal, As, Bs, Cs, Ds) :-
    map(As, Bs, Cs, Ds, Goal).

map([], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], Goal) :-
    call(Goal, A, B, C, D),
    map(As, Bs, Cs, Ds, Goal).

maplist(Goal, As, Bs, Cs, Ds, Es) :-
    map(As, Bs, Cs, Ds, Es, Goal).

map([], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], Goal) :-
    call(Goal, A, B, C, D, E),
    map(As, Bs, Cs, Ds, Es, Goal).

maplist(Goal, As, Bs, Cs, Ds, Es, Fs) :-
    map(As, Bs, Cs, Ds, Es, Fs, Goal).

map([], [], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs], Goal) :-
    call(Goal, A, B, C, D, E, F),
    map(As, Bs, Cs, Ds, Es, Fs, Goal).

%!  foldl(:Step/3, ?As, ?Start, ?End) is nondet.
%!  foldl(:Step/4, ?As, ?Bs, ?Start, ?End) is nondet.
%!  foldl(:Step/5, ?As, ?Bs, ?Cs, ?Start, ?End) is nondet.
%!  foldl(:Step/6, ?As, ?Bs, ?Cs, ?Ds, ?Start, ?End) is nondet.
%
%   Carries a value along the lists, from Start to End. Step gets an
%   item of each list, the value so far, and the next value.
%
%   ?- foldl(plus, [1,2,3], 0, Sum).
%   Sum = 6
foldl(Step, As, Start, End) :-
    fold(As, Step, Start, End).

fold([], _, End, End).
fold([A|As], Step, Value, End) :-
    call(Step, A, Value, Next),
    fold(As, Step, Next, End).

foldl(Step, As, Bs, Start, End) :-
    fold(As, Bs, Step, Start, End).

fold([], [], _, End, End).
fold([A|As], [B|Bs], Step, Value, End) :-
    call(Step, A, B, Value, Next),
    fold(As, Bs, Step, Next, End).

foldl(Step, As, Bs, Cs, Start, End) :-
    fold(As, Bs, Cs, Step, Start, End).

fold([], [], [], _, End, End).
fold([A|As], [B|Bs], [C|Cs], Step, Value, End) :-
    call(Step, A, B, C, Value, Next),
    fold(As, Bs, Cs, Step, Next, End).

foldl(Step, As, Bs, Cs, Ds, Start, End) :-
    fold(As, Bs, Cs, Ds, Step, Start, End).

fold([], [], [], [], _, End, End).
fold([A|As], [B|Bs], [C|Cs], [D|Ds], Step, Value, End) :-
    call(Step, A, B, C, D, Value, Next),
    fold(As, Bs, Cs, Ds, Step, Next, End).

%!  scanl(:Step/3, ?As, ?Start, ?Values) is nondet.
%!  scanl(:Step/4, ?As, ?Bs, ?Start, ?Values) is nondet.
%!  scanl(:Step/5, ?As, ?Bs, ?Cs, ?Start, ?Values) is nondet.
%!  scanl(:Step/6, ?As, ?Bs, ?Cs, ?Ds, ?Start, ?Values) is nondet.
%
%   As foldl/4 and its kin, but lists every value from Start on.
%
%   ?- scanl(plus, [1,2,3], 0, L).
%   L = [0,1,3,6]
scanl(Step, As, Start, [Start|Values]) :-
    scan(As, Step, Start, Values).

scan([], _, _, []).
scan([A|As], Step, Value, [Next|Values]) :-
    call(Step, A, Value, Next),
    scan(As, Step, Next, Values).

scanl(Step, As, Bs, Start, [Start|Values]) :-
    scan(As, Bs, Step, Start, Values).

scan([], [], _, _, []).
scan([A|As], [B|Bs], Step, Value, [Next|Values]) :-
    call(Step, A, B, Value, Next),
    scan(As, Bs, Step, Next, Values).

scanl(Step, As, Bs, Cs, Start, [Start|Values]) :-
    scan(As, Bs, Cs, Step, Start, Values).

scan([], [], [], _, _, []).
scan([A|As], [B|Bs], [C|Cs], Step, Value, [Next|Values]) :-
    call(Step, A, B, C, Value, Next),
    scan(As, Bs, Cs, Step, Next, Values).

scanl(Step, As, Bs, Cs, Ds, Start, [Start|Values]) :-
    scan(As, Bs, Cs, Ds, Step, Start, Values).

scan([], [], [], [], _, _, []).
scan([A|As], [B|Bs], [C|Cs], [D|Ds], Step, Value, [Next|Values]) :-
    call(Step, A, B, C, D, Value, Next),
    scan(As, Bs, Cs, Ds, Step, Next, Values).

%!  include(:Test/1, +List, -Passed) is det.
%
%   Passed holds the items of List for which Test succeeds.
%
%   ?- include(integer, [a,1,b,2], L).
%   L = [1,2]
include(Test, List, Passed) :-
    sift(List, Test, Passed, _).

%!  exclude(:Test/1, +List, -Failed) is det.
%
%   Failed holds the items of List for which Test fails.
%
%   ?- exclude(integer, [a,1,b,2], L).
%   L = [a,b]
exclude(Test, List, Failed) :-
    sift(List, Test, _, Failed).

%!  partition(:Test/1, +List, -Passed, -Failed) is det.
%
%   Does include/3 and exclude/3 at once.
%
%   ?- partition(>(3), [1,5,2], Small, Large).
%   Small = [1,2], Large = [5]
partition(Test, List, Passed, Failed) :-
    sift(List, Test, Passed, Failed).

sift([], _, [], []).
sift([X|Xs], Test, Passed, Failed) :-
    (   call(Test, X)
    ->  Passed = [X|MorePassed],
        sift(Xs, Test, MorePassed, Failed)
    ;   Failed = [X|MoreFailed],
        sift(Xs, Test, Passed, MoreFailed)
    ).

%!  partition(:Classify/2, +List, -Less, -Equal, -Greater) is nondet.
%
%   Deals out the items of List by whether call(Classify, Item, Order)
%   gives <, = or >.
%
%   ?- partition([_X,_O]>>compare(_O, _X, 2), [3,1,2], L, E, G).
%   L = [1], E = [2], G = [3]
partition(Classify, List, Less, Equal, Greater) :-
    deal(List, Classify, Less, Equal, Greater).

deal([], _, [], [], []).
deal([X|Xs], Classify, Less, Equal, Greater) :-
    call(Classify, X, Order),
    (   Order == (<)
    ->  Less = [X|More],
        deal(Xs, Classify, More, Equal, Greater)
    ;   Order == (=)
    ->  Equal = [X|More],
        deal(Xs, Classify, Less, More, Greater)
    ;   must_be(oneof([<,=,>]), Order),
        Greater = [X|More],
        deal(Xs, Classify, Less, Equal, More)
    ).

%!  convlist(:Goal/2, +List, -Results) is det.
%
%   As maplist/3, but passes over the items for which Goal fails.
%
%   ?- convlist(atom_number, ['1',a,'2'], L).
%   L = [1,2]
convlist(Goal, List, Results) :-
    convert(List, Goal, Results).

convert([], _, []).
convert([X|Xs], Goal, Results) :-
    (   call(Goal, X, Y)
    ->  Results = [Y|More]
    ;   Results = More
    ),
    convert(Xs, Goal, More).
