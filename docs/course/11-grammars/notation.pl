opening --> [e4], reply.

reply --> [e5].
reply --> [c5].

file(Column) --> [Letter], { nth1(Column, [a, b, c, d, e, f, g, h], Letter) }.

files([]) --> [].
files([Column|Columns]) --> file(Column), files(Columns).

% List holds two words, and then Rest.
castles([king, rook|Rest], Rest).

both_castle(List, Rest) :-
    castles(List, Middle),
    castles(Middle, Rest).
