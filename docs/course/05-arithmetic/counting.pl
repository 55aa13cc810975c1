size([], 0).
size([_|Items], Size) :-
    size(Items, Smaller),
    Size is Smaller + 1.

total(Numbers, Total) :-
    total(Numbers, 0, Total).

total([], Total, Total).
total([Number|Numbers], SoFar, Total) :-
    More is SoFar + Number,
    total(Numbers, More, Total).

grains(1, 1).
grains(Square, Grains) :-
    Square > 1,
    Before is Square - 1,
    grains(Before, Half),
    Grains is 2 * Half.
