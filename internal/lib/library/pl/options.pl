% Option lists

%!  option(?Option, +Options) is semidet.
%
%   Option is Name(Value), and Options has that or Name=Value. Options
%   may also be a dict, here and in the predicates that follow.
%
%   ?- option(depth(D), [side(white),depth(3)]).
%   D = 3
option(Option, Options) :-
    select_option(Option, Options, _).

%!  option(?Option, +Options, +Default) is semidet.
%
%   As option/2, with Default as the value if Options has none.
%
%   ?- option(depth(D), [side(white)], 1).
%   D = 1
option(Option, Options, Default) :-
    select_option(Option, Options, _, Default).

%!  select_option(?Option, +Options, -Rest) is semidet.
%!  select_option(?Option, +Options, -Rest, +Default) is semidet.
%
%   As option/2 and option/3. Rest holds the other options.
%
%   ?- select_option(depth(D), [depth=3,side=white], L).
%   D = 3, L = [side=white]
select_option(Option, Options, Rest) :-
    take_option(Option, Options, Found, Rest),
    Option = Found.

select_option(Option, Options, Rest, Default) :-
    (   take_option(Option, Options, Found, Others)
    ->  Option = Found,
        Rest = Others
    ;   arg(1, Option, Default),
        Rest = Options
    ).

take_option(Option, Options, Found, Rest) :-
    is_dict(Options),
    !,
    Option =.. [Name,_],
    del_dict(Name, Options, Value, Rest),
    Found =.. [Name,Value].
take_option(Option, Options, Found, Rest) :-
    '$must_be_list'(Options),
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    (   selectchk(Found, Options, Others)
    ->  true
    ;   Found =.. [Name,Value],
        selectchk(Name=Value, Options, Others)
    ),
    Rest = Others.

%!  merge_options(+New, +Old, -Merged) is det.
%
%   Merged has the options of New, and those of Old that New lacks.
%
%   ?- merge_options([depth(4)], [depth(1),side=white], L).
%   L = [depth(4),side(white)]
merge_options(New0, Old0, Merged) :-
    option_list(New0, New),
    option_list(Old0, Old),
    append([New,Old], Both),
    maplist(as_compound, Both, Options),
    (   ( New == [] ; Old == [] )
    ->  Merged = Options
    ;   map_list_to_pairs(option_name, Options, Pairs),
        sort(1, @<, Pairs, Sorted),
        pairs_values(Sorted, Merged)
    ).

option_list(Options, List) :-
    (   is_dict(Options)
    ->  dict_options(Options, List)
    ;   List = Options
    ).

as_compound(Option, Compound) :-
    (   Option = (Name=Value)
    ->  Compound =.. [Name,Value]
    ;   Compound = Option
    ).

option_name(Option, Name) :-
    functor(Option, Name, _).

%!  dict_options(?Dict, ?Options) is det.
%
%   Converts either way. Of two options with one name, the first counts.
%
%   ?- dict_options(search{depth:3}, L).
%   L = [depth(3)]
dict_options(Dict, Options) :-
    (   var(Dict)
    ->  '$must_be_list'(Options),
        maplist(as_compound, Options, Compounds),
        maplist(pair_option, Repeated, Compounds),
        sort(1, @<, Repeated, Pairs),
        dict_pairs(Dict, _, Pairs)
    ;   dict_pairs(Dict, _, Pairs),
        maplist(pair_option, Pairs, Options)
    ).

pair_option(Name-Value, Option) :-
    Option =.. [Name,Value].
