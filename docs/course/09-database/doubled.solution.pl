%!  doubled(+Id, +Pieces, -Columns) is det.
%
%   Columns is the sorted list of the columns with more than one Id in them.
doubled(Id, Pieces, Columns) :-
    findall(Column, twice(Id, Pieces, Column), Found),
    sort(Found, Columns).

twice(Id, Pieces, Column) :-
    member([Id, Row, Column], Pieces),
    member([Id, OtherRow, Column], Pieces),
    Row < OtherRow.
