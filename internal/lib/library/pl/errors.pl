% Checking types and raising errors

%!  type_error(+Type, @Culprit) is det.
%!  domain_error(+Domain, @Culprit) is det.
%!  existence_error(+Kind, @Culprit) is det.
%!  existence_error(+Kind, @Culprit, @Place) is det.
%!  permission_error(+Action, +Kind, @Culprit) is det.
%!  instantiation_error(@Culprit) is det.
%!  uninstantiation_error(@Culprit) is det.
%!  representation_error(+Limit) is det.
%!  resource_error(+Resource) is det.
%!  syntax_error(+Fault) is det.
%
%   Throws the ISO error of that name.
%
%   ?- catch(domain_error(square, z9), error(E, _), true).
%   E = domain_error(square,z9)
type_error(Type, Culprit) :-
    throw(error(type_error(Type, Culprit), _)).

domain_error(Domain, Culprit) :-
    throw(error(domain_error(Domain, Culprit), _)).

existence_error(Kind, Culprit) :-
    throw(error(existence_error(Kind, Culprit), _)).

existence_error(Kind, Culprit, Place) :-
    throw(error(existence_error(Kind, Culprit, Place), _)).

permission_error(Action, Kind, Culprit) :-
    throw(error(permission_error(Action, Kind, Culprit), _)).

instantiation_error(_) :-
    throw(error(instantiation_error, _)).

uninstantiation_error(Culprit) :-
    throw(error(uninstantiation_error(Culprit), _)).

representation_error(Limit) :-
    throw(error(representation_error(Limit), _)).

resource_error(Resource) :-
    throw(error(resource_error(Resource), _)).

syntax_error(Fault) :-
    throw(error(syntax_error(Fault), _)).

%!  must_be(+Type, @Term) is det.
%
%   Raises an error unless is_of_type(Type, Term).
%
%   ?- catch(must_be(between(1, 8), 9), error(E, _), true).
%   E = type_error(between(1,8),9)
must_be(Type, Term) :-
    (   is_of_type(Type, Term)
    ->  true
    ;   \+ own_type(Type),
        \+ users_type(Type)
    ->  existence_error(type, Type)
    ;   reject(Type, Term)
    ).

reject(var, Term) :-
    uninstantiation_error(Term).
reject(Type, Term) :-
    (   var(Term)
    ;   Type == ground
    ;   wants_list(Type),
        open_list(Term),
        \+ is_list(Term)
    ),
    instantiation_error(Term).
reject(chars, Term) :-
    reject(list(char), Term).
reject(codes, Term) :-
    reject(list(code), Term).
reject(list(Type), Term) :-
    is_list(Term),
    maplist(must_be(Type), Term).
reject(list_or_partial_list, Term) :-
    type_error(list, Term).
reject(cyclic, Term) :-
    domain_error(cyclic_term, Term).
reject(acyclic, Term) :-
    domain_error(acyclic_term, Term).
reject(Type, Term) :-
    type_error(Type, Term).

wants_list(list).
wants_list(list(_)).
wants_list(proper_list).
wants_list(text).

%!  is_of_type(+Type, @Term) is semidet.
%
%   Type is the name of a type test such as atom or integer, or one of
%   any, boolean, nonneg, positive_integer, negative_integer,
%   between(Low, High), oneof(List), list, list(Type),
%   list_or_partial_list, pair, char, code, chars, codes, text, cyclic
%   and acyclic. Clauses for error:has_type(Type, Term) add more.
%
%   ?- member(X, [-1,0]), is_of_type(nonneg, X).
%   X = 0
is_of_type(Type, Term) :-
    (   var(Type)
    ->  instantiation_error(Type)
    ;   fits(Type, Term)
    ->  true
    ;   users_type(Type)
    ->  once(error:has_type(Type, Term))
    ).

users_type(Type) :-
    current_predicate(error:has_type/2),
    \+ \+ clause(error:has_type(Type, _), _).

own_type(Type) :-
    memberchk(Type,
              [ integer, atom, list, nonneg, positive_integer, between(_, _),
                oneof(_), list(_), boolean, callable, var, nonvar, number,
                atomic, compound, float, ground, string, any, rational, dict,
                negative_integer, symbol, constant, proper_list, pair, char,
                code, chars, codes, text, list_or_partial_list, cyclic, acyclic
              ]).

fits(any, _).
fits(var, X) :- var(X).
fits(nonvar, X) :- nonvar(X).
fits(ground, X) :- ground(X).
fits(atom, X) :- atom(X).
fits(symbol, X) :- atom(X).
fits(atomic, X) :- atomic(X).
fits(constant, X) :- atomic(X).
fits(string, X) :- string(X).
fits(callable, X) :- callable(X).
fits(compound, X) :- compound(X).
fits(number, X) :- number(X).
fits(float, X) :- float(X).
fits(integer, X) :- integer(X).
fits(rational, X) :- rational(X).
fits(dict, X) :- is_dict(X).
fits(nonneg, X) :- integer(X), X >= 0.
fits(positive_integer, X) :- integer(X), X > 0.
fits(negative_integer, X) :- integer(X), X < 0.
fits(boolean, X) :- fits(oneof([true,false]), X).
fits(oneof(Values), X) :- nonvar(X), \+ \+ memberchk(X, Values).
fits(pair, X) :- nonvar(X), X = _-_.
fits(char, X) :- atom(X), atom_length(X, 1).
fits(code, X) :- fits(between(0, 0x10ffff), X).
fits(chars, X) :- fits(list(char), X).
fits(codes, X) :- fits(list(code), X).
fits(text, X) :- member(Type, [atom,string,chars,codes]), fits(Type, X).
fits(list, X) :- is_list(X).
fits(proper_list, X) :- is_list(X).
fits(list(Type), X) :- is_list(X), maplist(is_of_type(Type), X).
fits(list_or_partial_list, X) :- open_list(X).
fits(cyclic, X) :- cyclic_term(X).
fits(acyclic, X) :- acyclic_term(X).
fits(between(Low, High), X) :-
    (   integer(Low)
    ->  integer(X)
    ;   number(X)
    ),
    X >= Low,
    X =< High.

open_list(Term) :-
    catch('$must_be_open_list'(Term), error(type_error(list, _), _), fail).

%!  assertion(:Goal) is det.
%
%   Raises an error unless Goal succeeds. It binds nothing.
%
%   ?- X = 3, assertion(X > 0).
%   X = 3
assertion(Goal) :-
    (   \+ catch(Goal, error(Formal, Where), broken(error(Formal, Where), Goal))
    ->  broken(fail, Goal)
    ;   true
    ).

broken(Reason, Goal) :-
    '$assertion_noted'(Reason, Goal),
    !.
broken(Reason, Goal) :-
    format(user_error, "Assertion failed: ~p~n", [Goal]),
    throw(error(assertion_error(Reason, user:Goal), _)).
