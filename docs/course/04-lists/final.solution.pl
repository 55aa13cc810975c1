%!  final(+List, ?Item) is semidet.
%
%   Item is the last in List.
final([Item], Item).
final([_|Items], Item) :-
    final(Items, Item).
