% Goals meant for threads

% There are no threads, so the goals run in turn.

%!  concurrent_maplist(:Goal/1, ?As) is semidet.
%!  concurrent_maplist(:Goal/2, ?As, ?Bs) is semidet.
%!  concurrent_maplist(:Goal/3, ?As, ?Bs, ?Cs) is semidet.
%
%   As maplist/2 and its kin, with only the first answer of each call.
%
%   ?- concurrent_maplist(succ, [1,2,3], L).
%   L = [2,3,4]
concurrent_maplist(Goal, As) :-
    once(maplist(first(Goal), As)).

concurrent_maplist(Goal, As, Bs) :-
    once(maplist(first(Goal), As, Bs)).

concurrent_maplist(Goal, As, Bs, Cs) :-
    once(maplist(first(Goal), As, Bs, Cs)).

first(Goal, A) :- call(Goal, A), !.
first(Goal, A, B) :- call(Goal, A, B), !.
first(Goal, A, B, C) :- call(Goal, A, B, C), !.

%!  concurrent_forall(:Condition, :Action) is semidet.
%!  concurrent_forall(:Condition, :Action, +Options) is semidet.
%
%   The same as forall/2.
%
%   ?- concurrent_forall(member(_X, [e4]), writeln(_X)).
%   e4
concurrent_forall(Condition, Action) :-
    forall(Condition, Action).

concurrent_forall(Condition, Action, _) :-
    forall(Condition, Action).

%!  concurrent(+Threads, :[Goal], +Options) is semidet.
%
%   Runs each of a list of Goals once.
%
%   ?- concurrent(2, [succ(1, X),succ(2, Y)], []).
%   X = 2, Y = 3
concurrent(Threads, Qualified, _) :-
    must_be(positive_integer, Threads),
    strip_module(Qualified, Module, Goals),
    must_be(list, Goals),
    maplist(once_in(Module), Goals).

once_in(Module, Goal) :-
    once(Module:Goal).

%!  with_mutex(+Mutex, :Goal) is semidet.
%
%   Runs Goal once.
%
%   ?- with_mutex(board, member(X, [a,b])).
%   X = a
with_mutex(_, Goal) :-
    once(Goal).

%!  first_solution(-Answer, :[Goal], +Options) is semidet.
%
%   Of a list of Goals that each find the same Answer, runs the first once.
%   With on_fail(continue) or on_error(continue), the next then has its turn.
%
%   ?- first_solution(X, [member(X, [a,b])], []).
%   X = a
first_solution(Answer, Qualified, Options) :-
    strip_module(Qualified, Module, Goals),
    must_be(list, Goals),
    member(Goal, Goals),
    catch(outcome(Answer, Module:Goal, Outcome), Ball, Outcome = error(Ball)),
    \+ gives_way(Outcome, Options),
    !,
    conclude(Outcome, Answer).

% As from another thread, only a copy of the answer comes back.
outcome(Answer, Goal, Outcome) :-
    (   findall(Answer, once(Goal), [Found])
    ->  Outcome = found(Found)
    ;   Outcome = failed
    ).

gives_way(failed, Options) :- option(on_fail(continue), Options).
gives_way(error(_), Options) :- option(on_error(continue), Options).

conclude(found(Answer), Answer).
conclude(error(Ball), _) :- throw(Ball).
