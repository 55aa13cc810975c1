% The constraints that are made of others, and sets of integers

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
        sum(Costs, #=, #(Cost))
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
    sides(A, [AX, AWidth, AY, AHeight]),
    sides(B, [BX, BWidth, BY, BHeight]),
    (AX + AWidth #=< BX #\/ BX + BWidth #=< AX) #\/
    (AY + AHeight #=< BY #\/ BY + BHeight #=< AY).

sides(Rectangle, Sides) :-
    Rectangle =.. [_|Args],
    maplist(marked, Args, Sides).

% The mark lets a constraint take a variable whatever the flag clpfd_monotonic says.
marked(Expr, Marked) :-
    (   var(Expr)
    ->  Marked = #(Expr)
    ;   Expr =.. [Name|Args],
        Name \== #
    ->  maplist(marked, Args, MarkedArgs),
        Marked =.. [Name|MarkedArgs]
    ;   Marked = Expr
    ).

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
    maplist(value_of, Exprs, Values),
    element(Arc, Values, Count).

value_of(Expr, Value) :-
    marked(Expr, Marked),
    #(Value) #= Marked.

% A set of integers is a domain as fd_dom/2 writes it, or the atom empty.

%!  fd_set(?Var, -Set) is det.
%
%   Set holds the values that are left to Var.
%
%   ?- _X in 1..3, fd_set(_X, _Set), fdset_to_list(_Set, L), _X = 1.
%   L = [1,2,3]
fd_set(Var, Set) :-
    fd_dom(Var, Set).

%!  in_set(?Var, +Set) is semidet.
%
%   Var is in Set.
%
%   ?- list_to_fdset([2,5], _Set), X in_set _Set, X #> 2.
%   X = 5
Var in_set Set :-
    fdset_to_range(Set, Domain),
    Var in Domain.

% set_of(-Var, :Goal, -Set)
% Set is what Goal leaves to Var.
set_of(Var, Goal, Set) :-
    (   findall(Domain, (Goal, fd_dom(Var, Domain)), [Found])
    ->  Set = Found
    ;   Set = empty
    ).

%!  range_to_fdset(+Domain, -Set) is det.
%
%   Set holds the integers of Domain, which is written as in/2 takes it.
%
%   ?- range_to_fdset(1..2 \/ 8, _Set), fdset_to_list(_Set, L).
%   L = [1,2,8]
range_to_fdset(Domain, Set) :-
    set_of(X, X in Domain, Set).

%!  fdset_to_range(+Set, -Domain) is det.
%
%   Domain is Set as in/2 takes it.
%
%   ?- list_to_fdset([8,1,2], _Set), fdset_to_range(_Set, D).
%   D = 1..2\/8
fdset_to_range(Set, Domain) :-
    (   Set == empty
    ->  Domain = 1..0
    ;   Domain = Set
    ).

%!  list_to_fdset(+Integers, -Set) is det.
%
%   Set holds those integers.
%
%   ?- list_to_fdset([3,1,3], _Set), fdset_size(_Set, N).
%   N = 2
list_to_fdset(Integers, Set) :-
    must_be(list(integer), Integers),
    fdset_union(Integers, Set).

%!  fdset_to_list(+Set, -Integers) is det.
%
%   Integers are the members of the finite Set, in order.
%
%   ?- range_to_fdset(1..3, _Set), fdset_to_list(_Set, L).
%   L = [1,2,3]
fdset_to_list(Set, Integers) :-
    findall(X, fdset_member(X, Set), Integers).

%!  fdset_member(?Integer, +Set) is nondet.
%
%   Integer is in Set.
%
%   ?- range_to_fdset(4..6, _Set), fdset_member(X, _Set).
%   X = 4
fdset_member(Integer, Set) :-
    Integer in_set Set,
    indomain(Integer).

%!  is_fdset(@Term) is semidet.
%
%   Term is a set of integers.
%
%   ?- list_to_fdset([1,2], Set), is_fdset(Set).
%   Set = 1..2
is_fdset(Term) :-
    catch(set_of(X, X in_set Term, Set), error(_, _), fail),
    Set == Term.

%!  empty_fdset(?Set) is semidet.
%
%   Set has no member.
%
%   ?- empty_fdset(_Set), fdset_size(_Set, N).
%   N = 0
empty_fdset(empty).

%!  empty_interval(+Low, +High) is semidet.
%
%   Low..High has no member.
%
%   ?- member(High, [4,3,2]), empty_interval(3, High).
%   High = 2
empty_interval(Low, High) :-
    \+ _ in Low..High.

%!  fdset_interval(?Set, ?Low, ?High) is semidet.
%
%   Set is Low..High, and is not empty.
%
%   ?- fdset_interval(_Set, 1, 3), fdset_size(_Set, N).
%   N = 3
fdset_interval(Low..High, Low, High) :-
    \+ empty_interval(Low, High).

%!  fdset_singleton(?Set, ?Integer) is semidet.
%
%   Integer is the only member of Set.
%
%   ?- list_to_fdset([7], _Set), fdset_singleton(_Set, X).
%   X = 7
fdset_singleton(Integer..Integer, Integer).

%!  fdset_parts(?Set, ?Low, ?High, ?Rest) is semidet.
%
%   Set starts with Low..High, and has Rest after a gap.
%
%   ?- list_to_fdset([1,2,8], _Set), fdset_parts(_Set, Low, High, _).
%   Low = 1, High = 2
fdset_parts(Set, Low, High, Rest) :-
    (   var(Set)
    ->  fdset_interval(First, Low, High),
        fdset_union(First, Rest, Set),
        fdset_parts(Set, Low, High, Rest)
    ;   Set \== empty,
        first_range(Set, Low..High),
        fdset_subtract(Set, Low..High, Rest)
    ).

first_range(Left \/ _, Range) :-
    !,
    first_range(Left, Range).
first_range(Part, Range) :-
    range_to_fdset(Part, Range).

%!  fdset_min(+Set, -Least) is semidet.
%
%   Least is the lower bound of Set, which is not empty.
%
%   ?- list_to_fdset([3,8], _Set), fdset_min(_Set, X).
%   X = 3
fdset_min(Set, Least) :-
    findall(Bound, (X in_set Set, fd_inf(X, Bound)), [Least]).

%!  fdset_max(+Set, -Greatest) is semidet.
%
%   Greatest is the upper bound of Set, which is not empty.
%
%   ?- list_to_fdset([3,8], _Set), fdset_max(_Set, X).
%   X = 8
fdset_max(Set, Greatest) :-
    findall(Bound, (X in_set Set, fd_sup(X, Bound)), [Greatest]).

%!  fdset_size(+Set, -Size) is det.
%
%   Size is the number of members of Set, or sup.
%
%   ?- range_to_fdset(1..sup, _Set), fdset_size(_Set, N).
%   N = sup
fdset_size(Set, Size) :-
    (   Set == empty
    ->  Size = 0
    ;   findall(Count, (X in_set Set, fd_size(X, Count)), [Size])
    ).

%!  fdset_union(+Sets, -Union) is det.
%
%   Union holds the members of any of Sets.
%
%   ?- list_to_fdset([1,2], _A), list_to_fdset([2,3], _B), fdset_union([_A,_B], _C), fdset_size(_C, N).
%   N = 3
fdset_union(Sets, Union) :-
    maplist(fdset_to_range, Sets, Domains),
    foldl(joined, Domains, 1..0, Domain),
    range_to_fdset(Domain, Union).

joined(Right, Left, Left \/ Right).

%!  fdset_union(+A, +B, -Union) is det.
%
%   Union holds the members of A or B.
%
%   ?- list_to_fdset([1,2], _A), list_to_fdset([2,3], _B), fdset_union(_A, _B, _C), fdset_size(_C, N).
%   N = 3
fdset_union(A, B, Union) :-
    fdset_union([A, B], Union).

%!  fdset_intersection(+A, +B, -Common) is det.
%
%   Common holds the members of both A and B.
%
%   ?- list_to_fdset([1,2], _A), list_to_fdset([2,3], _B), fdset_intersection(_A, _B, _C), fdset_to_list(_C, L).
%   L = [2]
fdset_intersection(A, B, Common) :-
    set_of(X, (X in_set A, X in_set B), Common).

%!  fdset_complement(+Set, -Others) is det.
%
%   Others holds the integers that are not in Set.
%
%   ?- range_to_fdset(1..sup, _A), fdset_complement(_A, _B), fdset_max(_B, X).
%   X = 0
fdset_complement(Set, Others) :-
    fdset_to_range(Set, Domain),
    set_of(X, #\ X in Domain, Others).

%!  fdset_subtract(+A, +B, -Rest) is det.
%
%   Rest holds the members of A that are not in B.
%
%   ?- list_to_fdset([1,2], _A), list_to_fdset([2,3], _B), fdset_subtract(_A, _B, _C), fdset_to_list(_C, L).
%   L = [1]
fdset_subtract(A, B, Rest) :-
    fdset_complement(B, Others),
    fdset_intersection(A, Others, Rest).

%!  fdset_add_element(+Set, +Integer, -Larger) is det.
%
%   Larger is Set with Integer.
%
%   ?- list_to_fdset([1], _A), fdset_add_element(_A, 5, _B), fdset_to_list(_B, L).
%   L = [1,5]
fdset_add_element(Set, Integer, Larger) :-
    fdset_union(Set, Integer..Integer, Larger).

%!  fdset_del_element(+Set, +Integer, -Smaller) is det.
%
%   Smaller is Set without Integer.
%
%   ?- list_to_fdset([1,5], _A), fdset_del_element(_A, 5, _B), fdset_to_list(_B, L).
%   L = [1]
fdset_del_element(Set, Integer, Smaller) :-
    fdset_subtract(Set, Integer..Integer, Smaller).

%!  fdset_disjoint(+A, +B) is semidet.
%
%   A and B have no member in common.
%
%   ?- list_to_fdset([1,2], A), list_to_fdset([4,5], B), fdset_disjoint(A, B).
%   A = 1..2, B = 4..5
fdset_disjoint(A, B) :-
    fdset_intersection(A, B, empty).

%!  fdset_intersect(+A, +B) is semidet.
%
%   A and B have a member in common.
%
%   ?- list_to_fdset([1,2], A), list_to_fdset([2,3], B), fdset_intersect(A, B).
%   A = 1..2, B = 2..3
fdset_intersect(A, B) :-
    \+ fdset_disjoint(A, B).

%!  fdset_subset(+A, +B) is semidet.
%
%   Each member of A is in B.
%
%   ?- list_to_fdset([1,2], A), list_to_fdset([1,2,3], B), fdset_subset(A, B).
%   A = 1..2, B = 1..3
fdset_subset(A, B) :-
    fdset_subtract(A, B, empty).

%!  fdset_eq(+A, +B) is semidet.
%
%   A and B have the same members.
%
%   ?- list_to_fdset([2,1], A), range_to_fdset(1..2, _B), fdset_eq(A, _B).
%   A = 1..2
fdset_eq(A, B) :-
    A == B.
