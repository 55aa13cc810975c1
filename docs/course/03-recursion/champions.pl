% dethroned(New, Old): the first world champions.
dethroned(lasker, steinitz).
dethroned(capablanca, lasker).
dethroned(alekhine, capablanca).

after(New, Old) :-
    dethroned(New, Old).
after(New, Old) :-
    dethroned(New, Between),
    after(Between, Old).

endless(New, Old) :-
    endless(Between, Old),
    dethroned(New, Between).
endless(New, Old) :-
    dethroned(New, Old).

% A knockout draw is player(Name), or match(Draw, Draw) between the winners of two smaller draws.
top_seed(player(Name), Name).
top_seed(match(Upper, _), Name) :-
    top_seed(Upper, Name).
