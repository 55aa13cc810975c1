% Dicts

%!  b_set_dict(+Key, +Dict, ?Value) is det.
%!  nb_set_dict(+Key, +Dict, ?Value) is det.
%!  nb_link_dict(+Key, +Dict, ?Value) is det.
%
%   Change the value of a key that Dict has, in place, as setarg/3,
%   nb_setarg/3 and nb_linkarg/3 do.
%
%   ?- D = count{n:0}, forall(member(_, [a,b]), (_N is D.n + 1, nb_set_dict(n, D, _N))).
%   D = count{n:2}
b_set_dict(Key, Dict, Value) :-
    '$dict_argument'(Key, Dict, N),
    setarg(N, Dict, Value).

nb_set_dict(Key, Dict, Value) :-
    '$dict_argument'(Key, Dict, N),
    nb_setarg(N, Dict, Value).

nb_link_dict(Key, Dict, Value) :-
    '$dict_argument'(Key, Dict, N),
    nb_linkarg(N, Dict, Value).

%!  dict_keys(+Dict, -Keys) is det.
%
%   Keys lists the keys of Dict in order.
%
%   ?- dict_keys(point{y:2,x:1}, Keys).
%   Keys = [x,y]
dict_keys(Dict, Keys) :-
    dict_pairs(Dict, _, Pairs),
    pairs_keys(Pairs, Keys).

%!  dicts_same_tag(+Dicts, ?Tag) is semidet.
%!  dicts_same_keys(+Dicts, ?Keys) is semidet.
%
%   Every dict has that Tag, or just those Keys, which are in order.
%
%   ?- dicts_same_keys([a{x:1},b{x:2}], Keys).
%   Keys = [x]
dicts_same_tag(Dicts, Tag) :-
    maplist(has_tag(Tag), Dicts).

has_tag(Tag, Dict) :-
    is_dict(Dict, Tag).

dicts_same_keys(Dicts, Keys) :-
    maplist(has_keys(Keys), Dicts).

has_keys(Keys, Dict) :-
    dict_keys(Dict, Keys).

%!  dicts_to_same_keys(+Dicts, :OnEmpty/3, -Filled) is semidet.
%
%   Gives each dict the keys of all the others. The value of a missing key
%   comes from call(OnEmpty, Key, Dict, Value).
%
%   ?- dicts_to_same_keys([a{x:1},b{y:2}], dict_fill(none), L).
%   L = [a{x:1,y:none},b{x:none,y:2}]
dicts_to_same_keys(Dicts, OnEmpty, Filled) :-
    all_keys(Dicts, Keys),
    maplist(fill_keys(Keys, OnEmpty), Dicts, Filled).

all_keys(Dicts, Keys) :-
    maplist(dict_keys, Dicts, Lists),
    append(Lists, Repeated),
    sort(Repeated, Keys).

fill_keys(Keys, OnEmpty, Dict, Filled) :-
    maplist(value_or_filling(Dict, OnEmpty), Keys, Values),
    is_dict(Dict, Tag),
    zip_dict(Tag, Keys, Values, Filled).

value_or_filling(Dict, OnEmpty, Key, Value) :-
    (   get_dict(Key, Dict, Found)
    ->  Value = Found
    ;   call(OnEmpty, Key, Dict, Value)
    ).

zip_dict(Tag, Keys, Values, Dict) :-
    pairs_keys_values(Pairs, Keys, Values),
    dict_create(Dict, Tag, Pairs).

%!  dict_fill(+Filling, +Key, +Dict, -Value) is det.
%!  dict_no_fill(+Key, +Dict, -Value) is det.
%
%   Two choices for OnEmpty. The first gives a copy of Filling, and the
%   second raises an error for the missing key.
%
%   ?- dict_fill(none, y, point{x:1}, Value).
%   Value = none
dict_fill(Filling, _, _, Value) :-
    copy_term(Filling, Value).

dict_no_fill(Key, Dict, Value) :-
    '$dict_argument'(Key, Dict, N),
    arg(N, Dict, Value).

%!  dicts_join(+Key, +Dicts, -Joined) is semidet.
%!  dicts_join(+Key, +Dicts1, +Dicts2, -Joined) is semidet.
%
%   Merges dicts that have the same value for Key, and sorts by that value.
%   With two lists, a dict is merged with at most one of the other list.
%   It fails if dicts that are merged disagree.
%
%   ?- dicts_join(id, [p{id:1,x:2},p{id:2},p{id:1,y:3}], L).
%   L = [p{id:1,x:2,y:3},p{id:2}]
dicts_join(Key, Dicts, Joined) :-
    sorted_by(Key, Dicts, Pairs),
    group_pairs_by_key(Pairs, Groups),
    maplist(join_group, Groups, Joined).

dicts_join(Key, Dicts1, Dicts2, Joined) :-
    sorted_by(Key, Dicts1, Pairs1),
    sorted_by(Key, Dicts2, Pairs2),
    join_sorted(Pairs1, Pairs2, Joined).

sorted_by(Key, Dicts, Sorted) :-
    map_list_to_pairs(dict_no_fill(Key), Dicts, Pairs),
    keysort(Pairs, Sorted).

join_group(_-[First|Others], Joined) :-
    foldl(join_two, Others, First, Joined).

join_two(Dict1, Dict2, Joined) :-
    Dict1 >:< Dict2,
    put_dict(Dict1, Dict2, Joined).

join_sorted(Pairs1, Pairs2, Joined) :-
    (   Pairs1 = [Value1-_|_],
        Pairs2 = [Value2-_|_]
    ->  compare(Order, Value1, Value2),
        join_first(Order, Pairs1, Pairs2, Joined)
    ;   append(Pairs1, Pairs2, Rest),
        pairs_values(Rest, Joined)
    ).

join_first(<, [_-Dict|Pairs1], Pairs2, [Dict|Joined]) :-
    join_sorted(Pairs1, Pairs2, Joined).
join_first(>, Pairs1, [_-Dict|Pairs2], [Dict|Joined]) :-
    join_sorted(Pairs1, Pairs2, Joined).
join_first(=, [_-Dict1|Pairs1], [_-Dict2|Pairs2], [Dict|Joined]) :-
    join_two(Dict1, Dict2, Dict),
    join_sorted(Pairs1, Pairs2, Joined).

%!  dicts_slice(+Keys, +Dicts, -Slices) is det.
%
%   Keeps only those Keys of each dict.
%
%   ?- dicts_slice([x], [point{x:1,y:2}], L).
%   L = [point{x:1}]
dicts_slice(Keys, Dicts, Slices) :-
    sort(Keys, Set),
    maplist(slice(Set), Dicts, Slices).

slice(Keys, Dict, Slice) :-
    convlist(pair_in(Dict), Keys, Pairs),
    is_dict(Dict, Tag),
    dict_create(Slice, Tag, Pairs).

pair_in(Dict, Key, Key-Value) :-
    get_dict(Key, Dict, Value).

%!  dicts_to_compounds(?Dicts, ?Keys, :OnEmpty/3, ?Compounds) is semidet.
%
%   Each compound has the values of Keys in a dict, and is named by its tag,
%   or else row. Keys, if unbound, are all the keys of Dicts. OnEmpty is as
%   in dicts_to_same_keys/3.
%
%   ?- dicts_to_compounds([point{x:1,y:2}], [y,x], dict_no_fill, L).
%   L = [point(2,1)]
dicts_to_compounds(Dicts, Keys, OnEmpty, Compounds) :-
    (   var(Keys)
    ->  must_be(list, Dicts),
        all_keys(Dicts, Keys)
    ;   true
    ),
    maplist(dict_compound(Keys, OnEmpty), Dicts, Compounds).

dict_compound(Keys, OnEmpty, Dict, Compound) :-
    (   var(Dict)
    ->  compound_name_arguments(Compound, Tag, Values),
        zip_dict(Tag, Keys, Values, Dict)
    ;   maplist(value_or_filling(Dict, OnEmpty), Keys, Values),
        is_dict(Dict, Tag),
        (   var(Tag)
        ->  Name = row
        ;   Name = Tag
        ),
        compound_name_arguments(Compound, Name, Values)
    ).
