announce([]).
announce([[Id, Row, Column]|Pieces]) :-
    write(Id),
    write(' stands on '),
    write([Row, Column]),
    nl,
    announce(Pieces).
