% The constraints that are made of others

%!  transpose(+Rows, -Columns) is semidet.
%
%   Columns are those of the matrix Rows, a list of lists of one length.
%
%   ?- transpose([[a,b,c],[d,e,f]], Columns).
%   Columns = [[a,d],[b,e],[c,f]]
transpose(Rows, Columns) :-
    must_be(list(list), Rows),
    (   Rows = [First|_]
    ->  maplist(same_length(First), Rows),
        columns(First, Rows, Columns)
    ;   Columns = []
    ).

columns([], _, []).
columns([_|Width], Rows, [Column|Columns]) :-
    first_column(Rows, Column, Rests),
    columns(Width, Rests, Columns).

first_column([], [], []).
first_column([[Item|Rest]|Rows], [Item|Items], [Rest|Rests]) :-
    first_column(Rows, Items, Rests).

%!  global_cardinality(+Vars, +Pairs, +Options) is semidet.
%
%   As global_cardinality/2. With the option cost(Cost, Matrix), Cost is the
%   sum over Vars of what its row of Matrix holds in the column of its key.
%
%   ?- global_cardinality([1,X], [1-1,2-1], [cost(C, [[10,20],[30,40]])]).
%   X = 2, C = 50
global_cardinality(Vars, Pairs, Options) :-
    must_be(list, Options),
    global_cardinality(Vars, Pairs),
    (   memberchk(cost(Cost, Matrix), Options)
    ->  must_be(list(list(integer)), Matrix),
        pairs_keys(Pairs, Keys),
        maplist(key_cost(Keys), Vars, Matrix, Costs),
        sum(Costs, #=, Cost)
    ;   true
    ).

key_cost(Keys, Key, Row, Cost) :-
    transpose([Keys, Row], Prices),
    tuples_in([[Key, Cost]], Prices).

%!  disjoint2(+Rectangles) is semidet.
%
%   No two of Rectangles overlap. Each is Name(X, Width, Y, Height).
%
%   ?- X in 0..2, disjoint2([r(0,2,0,2), r(X,2,1,2)]).
%   X = 2
disjoint2(Rectangles) :-
    must_be(list, Rectangles),
    all_apart(Rectangles).

all_apart([]).
all_apart([Rectangle|Others]) :-
    maplist(apart(Rectangle), Others),
    all_apart(Others).

apart(A, B) :-
    A =.. [_, AX, AWidth, AY, AHeight],
    B =.. [_, BX, BWidth, BY, BHeight],
    (AX + AWidth #=< BX #\/ BX + BWidth #=< AX) #\/
    (AY + AHeight #=< BY #\/ BY + BHeight #=< AY).

%!  automaton(+Vars, +Nodes, +Arcs) is semidet.
%
%   Vars spell a path of arc(From, Integer, To) terms from a source(Node)
%   to a sink(Node) of Nodes.
%
%   ?- automaton([X,Y], [source(a),sink(c)], [arc(a,1,b),arc(b,0,c),arc(b,2,a)]).
%   X = 1, Y = 0
automaton(Vars, Nodes, Arcs) :-
    automaton(Vars, _, Vars, Nodes, Arcs, [], [], _).

%!  automaton(?Items, ?Template, +Vars, +Nodes, +Arcs, +Counters, +Initials, ?Finals) is semidet.
%
%   As automaton/3, with variables Counters that go from Initials to Finals.
%   arc(From, Integer, To, Exprs) gives their next values, from their present
%   ones and from Template, which stands for the matching one of Items.
%
%   ?- automaton(_, _, [1,0,1], [source(a),sink(a)], [arc(a,0,a),arc(a,1,a,[_C+1])], [_C], [0], Finals).
%   Finals = [2]
automaton(Items, Template, Vars, Nodes, Arcs, Counters, Initials, Finals) :-
    maplist(must_be(list), [Vars, Nodes, Arcs, Counters, Initials]),
    (   var(Items)
    ->  Items = Vars
    ;   true
    ),
    maplist(arc_parts(Counters), Arcs, Moves, Updates),
    findall(Node, (member([From, _, To], Moves), member(Node, [From, To])), Linked),
    findall(Node, (member(End, Nodes), arg(1, End, Node)), Ends),
    append(Ends, Linked, Mentioned),
    sort(Mentioned, States),
    foldl(arc_row(States), Moves, Rows, 1, _),
    marked_state(source, Nodes, States, First),
    path(Vars, First, Last, Steps),
    marked_state(sink, Nodes, States, Last),
    (   Counters == []
    ->  maplist(without_arc, Steps, Tuples),
        maplist(without_arc, Rows, Relation),
        tuples_in(Tuples, Relation),
        Finals = Initials
    ;   tuples_in(Steps, Rows),
        transpose(Updates, ByCounter),
        foldl(count(rule(Template, Counters, ByCounter)), Items, Steps, Initials, Finals)
    ).

arc_parts(Counters, Arc, [From, Label, To], Exprs) :-
    (   Arc = arc(From, Label, To)
    ->  Exprs = Counters
    ;   Arc = arc(From, Label, To, Exprs)
    ).

% A row of the table is the number of an arc, then its state, label and next state.
arc_row(States, [From, Label, To], [Arc, FromState, Label, ToState], Arc, Next) :-
    once(nth0(FromState, States, From)),
    once(nth0(ToState, States, To)),
    Next is Arc + 1.

without_arc([_|Move], Move).

marked_state(Mark, Nodes, States, State) :-
    Marked =.. [Mark, Node],
    findall([Number], (member(Marked, Nodes), nth0(Number, States, Node)), Numbers),
    tuples_in([[State]], Numbers).

path([], State, State, []).
path([Var|Vars], State, Last, [[_, State, Var, Next]|Steps]) :-
    path(Vars, Next, Last, Steps).

count(Rule, Item, [Arc|_], Before, After) :-
    copy_term_nat(Rule, rule(Template, Before, ByCounter)),
    (   Template = Item
    ->  maplist(next_count(Arc), ByCounter, After)
    ;   domain_error(automaton_template, Item)
    ).

next_count(Arc, Exprs, Count) :-
    maplist(#=, Values, Exprs),
    element(Arc, Values, Count).
