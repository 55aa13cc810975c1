% A plain show/2, for swipl.
show(Size, Pieces) :-
    writeln('Board Position:'),
    forall(between(1, Size, Row), show_row(Size, Pieces, Row)).

show_row(Size, Pieces, Row) :-
    findall(Id, (between(1, Size, Column), occupant(Pieces, Row, Column, Id)), Ids),
    atomic_list_concat(Ids, ' ', Line),
    writeln(Line).

occupant(Pieces, Row, Column, Id) :- memberchk([Id, Row, Column], Pieces), !.
occupant(_, _, _, '--').
