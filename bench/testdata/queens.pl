% All the solutions of eight queens.
queens([], Placed, Placed).
queens(Free, Placed, Queens) :-
    pick(Queen, Free, Rest),
    safe(Placed, Queen, 1),
    queens(Rest, [Queen|Placed], Queens).

pick(X, [X|Xs], Xs).
pick(X, [Y|Xs], [Y|Ys]) :- pick(X, Xs, Ys).

safe([], _, _).
safe([Other|Others], Queen, Distance) :-
    Queen =\= Other + Distance,
    Queen =\= Other - Distance,
    Further is Distance + 1,
    safe(Others, Queen, Further).

main :- findall(Queens, queens([1,2,3,4,5,6,7,8], [], Queens), All), length(All, 92).
