% Two usual mistakes, for why/1 to find.

count([_|Items], Count) :-
    count(Items, Fewer),
    Count is Fewer + 1.

climb(Top, Top).
climb(Row, Top) :-
    Row < Top,
    climb(Row+1, Top).
