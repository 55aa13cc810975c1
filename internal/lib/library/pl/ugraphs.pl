% Graphs

% A graph is a sorted list of Vertex-Neighbours, where Neighbours is an ordered set.

%!  vertices_edges_to_ugraph(+Vertices, +Edges, -Graph) is det.
%
%   Graph has the Edges, each From-To, and any further Vertices.
%
%   ?- vertices_edges_to_ugraph([], [a-b,a-c], G).
%   G = [a-[b,c],b-[],c-[]]
vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    sort(Edges, Sorted),
    pairs_keys_values(Sorted, Starts, Ends),
    append([Vertices,Starts,Ends], Mentioned),
    sort(Mentioned, All),
    foldl(take_row, All, Graph, Sorted, []).

take_row(Vertex, Vertex-Neighbours, Edges, Rest) :-
    take_ends(Edges, Vertex, Neighbours, Rest).

take_ends(Edges, Vertex, Ends, Rest) :-
    (   Edges = [From-To|More],
        From == Vertex
    ->  Ends = [To|MoreEnds],
        take_ends(More, Vertex, MoreEnds, Rest)
    ;   Ends = [],
        Rest = Edges
    ).

%!  vertices(+Graph, -Vertices) is det.
%!  edges(+Graph, -Edges) is det.
%
%   Lists the vertices of Graph, or its edges.
%
%   ?- edges([a-[b,c],b-[],c-[]], L).
%   L = [a-b,a-c]
vertices(Graph, Vertices) :-
    pairs_keys(Graph, Vertices).

edges(Graph, Edges) :-
    foldl(row_edges, Graph, Edges, []).

row_edges(From-Neighbours, Edges, Rest) :-
    foldl(edge(From), Neighbours, Edges, Rest).

edge(From, To, [From-To|Edges], Edges).

%!  neighbours(+Vertex, +Graph, -Neighbours) is semidet.
%!  neighbors(+Vertex, +Graph, -Neighbours) is semidet.
%
%   An edge leads from Vertex to each of the Neighbours.
%
%   ?- neighbours(a, [a-[b],b-[]], L).
%   L = [b]
neighbours(Vertex, Graph, Neighbours) :-
    member(Known-Found, Graph),
    Known == Vertex,
    !,
    Neighbours = Found.

neighbors(Vertex, Graph, Neighbours) :-
    neighbours(Vertex, Graph, Neighbours).

%!  add_vertices(+Graph0, +Vertices, -Graph) is det.
%!  del_vertices(+Graph0, +Vertices, -Graph) is det.
%!  add_edges(+Graph0, +Edges, -Graph) is det.
%!  del_edges(+Graph0, +Edges, -Graph) is det.
%
%   Graph is Graph0 with or without them. A vertex takes its edges along.
%
%   ?- del_vertices([a-[b],b-[]], [b], G).
%   G = [a-[]]
add_vertices(Graph0, Vertices, Graph) :-
    vertices_edges_to_ugraph(Vertices, [], Added),
    ugraph_union(Graph0, Added, Graph).

del_vertices(Graph0, Vertices, Graph) :-
    sort(Vertices, Gone),
    convlist(row_without(Gone), Graph0, Graph).

row_without(Gone, Vertex-Neighbours0, Vertex-Neighbours) :-
    \+ ord_memberchk(Vertex, Gone),
    ord_subtract(Neighbours0, Gone, Neighbours).

add_edges(Graph0, Edges, Graph) :-
    vertices_edges_to_ugraph([], Edges, Added),
    ugraph_union(Graph0, Added, Graph).

del_edges(Graph0, Edges, Graph) :-
    vertices(Graph0, Vertices),
    edges(Graph0, Old),
    sort(Edges, Gone),
    ord_subtract(Old, Gone, Kept),
    vertices_edges_to_ugraph(Vertices, Kept, Graph).

%!  ugraph_union(+Graph1, +Graph2, -Graph) is det.
%
%   Graph has the vertices and the edges of both.
%
%   ?- ugraph_union([a-[b],b-[]], [a-[c],c-[]], G).
%   G = [a-[b,c],b-[],c-[]]
ugraph_union(Graph1, Graph2, Graph) :-
    append(Graph1, Graph2, Rows),
    keysort(Rows, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(join_rows, Groups, Graph).

join_rows(Vertex-Sets, Vertex-Neighbours) :-
    ord_union(Sets, Neighbours).

%!  transpose_ugraph(+Graph, -Reversed) is det.
%
%   Reversed has each edge of Graph the other way round.
%
%   ?- transpose_ugraph([a-[b],b-[]], G).
%   G = [a-[],b-[a]]
transpose_ugraph(Graph, Reversed) :-
    vertices(Graph, Vertices),
    edges(Graph, Edges),
    transpose_pairs(Edges, Backward),
    vertices_edges_to_ugraph(Vertices, Backward, Reversed).

%!  complement(+Graph, -Complement) is det.
%
%   Complement joins each two different vertices that Graph does not.
%
%   ?- complement([a-[b],b-[]], G).
%   G = [a-[],b-[a]]
complement(Graph, Complement) :-
    vertices(Graph, Vertices),
    maplist(other_vertices(Vertices), Graph, Complement).

other_vertices(Vertices, Vertex-Neighbours, Vertex-Others) :-
    ord_add_element(Neighbours, Vertex, Taken),
    ord_subtract(Vertices, Taken, Others).

%!  compose(+First, +Second, -Graph) is det.
%
%   An edge of Graph is an edge of First followed by one of Second.
%
%   ?- compose([a-[b],b-[]], [b-[c],c-[]], G).
%   G = [a-[c],b-[],c-[]]
compose(First, Second, Graph) :-
    vertices(Second, Vertices),
    add_vertices(First, Vertices, Whole),
    list_to_assoc(Second, Table),
    maplist(two_steps(Table), Whole, Graph).

two_steps(Table, Vertex-Middles, Vertex-Ends) :-
    convlist(row_in(Table), Middles, Sets),
    ord_union(Sets, Ends).

row_in(Table, Vertex, Neighbours) :-
    get_assoc(Vertex, Table, Neighbours).

%!  reachable(+Vertex, +Graph, -Vertices) is semidet.
%!  transitive_closure(+Graph, -Closure) is det.
%
%   A path leads from Vertex to each of the Vertices, which include itself.
%   Closure has an edge for each path of Graph.
%
%   ?- reachable(b, [a-[b],b-[c],c-[]], L).
%   L = [b,c]
reachable(Vertex, Graph, Vertices) :-
    list_to_assoc(Graph, Table),
    reached_from([Vertex], Table, Vertices).

transitive_closure(Graph, Closure) :-
    list_to_assoc(Graph, Table),
    maplist(closed_row(Table), Graph, Closure).

closed_row(Table, Vertex-Neighbours, Vertex-Reached) :-
    reached_from(Neighbours, Table, Reached).

reached_from(Starts, Table, Reached) :-
    empty_assoc(None),
    foldl(visit(Table), Starts, None, Seen),
    assoc_to_keys(Seen, Reached).

visit(Table, Vertex, Seen0, Seen) :-
    (   get_assoc(Vertex, Seen0, _)
    ->  Seen = Seen0
    ;   get_assoc(Vertex, Table, Neighbours),
        put_assoc(Vertex, Seen0, true, Seen1),
        foldl(visit(Table), Neighbours, Seen1, Seen)
    ).

%!  top_sort(+Graph, -Sorted) is semidet.
%!  top_sort(+Graph, ?Tail, -Sorted) is semidet.
%
%   Sorted lists the vertices so that every edge leads forward. It fails
%   if Graph has a cycle.
%
%   ?- top_sort([a-[],b-[a]], L).
%   L = [b,a]
top_sort(Graph, Sorted) :-
    top_sort(Graph, [], Sorted).

top_sort(Graph, Tail, Sorted) :-
    transpose_ugraph(Graph, Reversed),
    maplist(count_row, Reversed, Counts),
    convlist(unblocked, Counts, Ready),
    list_to_assoc(Counts, Waiting),
    list_to_assoc(Graph, Table),
    release(Ready, Table, Waiting, Order),
    same_length(Order, Graph),
    append(Order, Tail, Sorted).

count_row(Vertex-Before, Vertex-Count) :-
    length(Before, Count).

unblocked(Vertex-0, Vertex).

% release(+Ready, +Table, +Waiting, -Order): Waiting counts the edges into
% each vertex from those that are not yet in Order.
release([], _, _, []).
release([Vertex|Ready0], Table, Waiting0, [Vertex|Order]) :-
    get_assoc(Vertex, Table, Neighbours),
    foldl(drop_edge, Neighbours, Ready0-Waiting0, Ready-Waiting),
    release(Ready, Table, Waiting, Order).

drop_edge(Vertex, Ready0-Waiting0, Ready-Waiting) :-
    get_assoc(Vertex, Waiting0, Count0, Waiting, Count),
    Count is Count0 - 1,
    (   Count =:= 0
    ->  Ready = [Vertex|Ready0]
    ;   Ready = Ready0
    ).
