% The searches of library(clpb)

%!  labeling(+Vars) is multi.
%
%   Gives each of Vars the value 0 or 1, in every way that the constraints
%   allow. The variable that was constrained first changes slowest.
%
%   ?- findall([_A,_B], (sat(_A + _B), labeling([_A,_B])), L).
%   L = [[0,1],[1,0],[1,1]]
labeling(Vars) :-
    '$labeling_order'(Vars, Ordered),
    maplist(truth_value, Ordered).

truth_value(0).
truth_value(1).

%!  weighted_maximum(+Weights, +Vars, -Maximum) is nondet.
%
%   Labels Vars so that the sum of the integer Weights of those that are 1
%   is Maximum, the greatest that the constraints allow.
%
%   ?- sat(Rook # Knight), weighted_maximum([5,3,-1], [Rook,Knight,Pawn], M).
%   Rook = 1, Knight = 0, Pawn = 0, M = 5
weighted_maximum(Weights, Vars, Maximum) :-
    '$heaviest'(Weights, Vars, Maximum),
    '$labeling_order'(Vars, Ordered),
    maplist(best_value(Weights, Vars, Maximum), Ordered).

best_value(Weights, Vars, Maximum, Var) :-
    (   var(Var)
    ->  truth_value(Var),
        '$heaviest'(Weights, Vars, Maximum)
    ;   true
    ).

%!  random_labeling(+Seed, +Vars) is det.
%
%   Labels Vars with one solution, of which each is as likely. It calls
%   set_random(seed(Seed)) first.
%
%   ?- sat(card([1], [_A,_B,_C])), random_labeling(7, [_A,_B,_C]), N is _A + _B + _C.
%   N = 1
random_labeling(Seed, Vars) :-
    '$labeling_order'(Vars, Ordered),
    set_random(seed(Seed)),
    maplist(random_value(+[1|Vars]), Ordered).

% Any is a formula that is always true, and has all the variables to count by.
random_value(Any, Var) :-
    (   var(Var)
    ->  sat_count(Any, All),
        sat_count(Any * Var, Ones),
        (   random(All) < Ones
        ->  Var = 1
        ;   Var = 0
        )
    ;   true
    ).
