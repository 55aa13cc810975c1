% Debug messages

%!  debug(+Topic) is det.
%!  nodebug(+Topic) is det.
%
%   Turns the messages of debug/3 on or off for Topic.
%
%   ?- debug(search), nodebug(search), debugging(search, On).
%   On = false
debug(Topic) :-
    set_topic(Topic, true).

nodebug(Topic) :-
    set_topic(Topic, false).

set_topic(Topic, On) :-
    topics(Topics),
    findall(Known-On, (member(Known-_, Topics), \+ Known \= Topic), Changed),
    delete(Topics, Topic-_, Others),
    sort([Topic-On|Changed], New),
    append(Others, New, All),
    nb_setval('$debug_topics', All).

topics(Topics) :-
    (   nb_current('$debug_topics', Stored)
    ->  copy_term(Stored, Topics)
    ;   Topics = []
    ).

%!  debugging(?Topic) is nondet.
%!  debugging(?Topic, ?On) is nondet.
%
%   The messages of Topic are on, or On says whether they are.
%
%   ?- debug(search), debugging(Topic).
%   Topic = search
debugging(Topic) :-
    debugging(Topic, true).

debugging(Topic, On) :-
    topics(Topics),
    member(Topic-On, Topics).

%!  debug(+Topic, +Format, +Arguments) is det.
%
%   Prints a line on user_error as format/2 does, if Topic is on.
%
%   ?- X = e4, debug(search, "trying ~w", [X]).
%   X = e4
debug(Topic, Format, Arguments) :-
    (   \+ debugging(Topic)
    ->  true
    ;   format(string(Text), Format, Arguments),
        format(user_error, "% ~w~n", [Text])
    ).
