%!  move(?Move)// is nondet.
move(move(Kind, From, Action, To)) --> mover(Kind, From, Action), square(To).

mover(Kind, From, Action) --> letter(Kind), origin(From), action(Action).
mover(pawn, none, moves) --> [].
mover(pawn, File, takes) --> file(File), [x].

origin(none) --> [].
origin(File) --> file(File).
origin(Rank) --> rank(Rank).

action(moves) --> [].
action(takes) --> [x].

square(Name) --> file(File), rank(Rank), { atom_concat(File, Rank, Name) }.

file(File) --> [File], { member(File, [a, b, c, d, e, f, g, h]) }.
rank(Rank) --> [Rank], { member(Rank, ['1', '2', '3', '4', '5', '6', '7', '8']) }.

letter(king)   --> ['K'].
letter(queen)  --> ['Q'].
letter(rook)   --> ['R'].
letter(bishop) --> ['B'].
letter(knight) --> ['N'].

%!  parse(+Text, -Move) is nondet.
parse(Text, Move) :-
    atom_chars(Text, Chars),
    phrase(move(Move), Chars).

%!  spell(+Move, -Text) is nondet.
spell(Move, Text) :-
    phrase(move(Move), Chars),
    atom_chars(Text, Chars).
