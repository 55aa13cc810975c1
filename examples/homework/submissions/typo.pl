% It lacks a comma.
show(Size, Pieces) :-
    writeln('Board Position:')
    print_rows(Size, Pieces).
