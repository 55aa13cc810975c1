% A right answer.
show(Size, Pieces) :-
    writeln('Board Position:'),
    forall(between(1, Size, Row), row(Size, Pieces, Row)).

row(Size, Pieces, Row) :-
    findall(Id, (between(1, Size, Column), at(Pieces, Row, Column, Id)), Ids),
    atomic_list_concat(Ids, ' ', Line),
    writeln(Line).

at(Pieces, Row, Column, Id) :- memberchk([Id, Row, Column], Pieces), !.
at(_, _, _, '--').
