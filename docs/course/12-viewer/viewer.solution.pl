%!  view is det.
%
%   Asks for the path of a board file, and prints the board.
view :-
    prompt_user(user_input, Path),
    setup_call_cleanup(open(Path, read, In), read_rows(In, Rows), close(In)),
    print_rows(Rows).

%!  prompt_user(+In, -Path) is det.
%
%   Prints a prompt. Path is the next line of In.
prompt_user(In, Path) :-
    write('<Input File>: '),
    flush_output,
    read_line_to_string(In, Path).

%!  read_rows(+In, -Rows) is det.
%
%   Rows has the characters of each of the eight lines of In.
read_rows(In, Rows) :-
    length(Rows, 8),
    maplist(read_row(In), Rows).

read_row(In, Chars) :-
    read_line_to_string(In, Line),
    string_chars(Line, Chars).

%!  print_rows(+Rows) is det.
%
%   Prints the board.
print_rows(Rows) :-
    writeln('   1 2 3 4 5 6 7 8'),
    forall(nth1(Row, Rows, Chars), print_chars(Row, Chars)).

print_chars(Row, Chars) :-
    format("~w ", [Row]),
    forall(nth1(Column, Chars, Char), (cell(Char, Row, Column, Text), write(Text))),
    nl.

cell('K', _, _, 'Kg').
cell('Q', _, _, 'Qu').
cell('R', _, _, 'Rk').
cell('B', _, _, 'Bi').
cell('N', _, _, 'kN').
cell('p', _, _, 'pn').
cell('0', Row, Column, Text) :-
    (   (Row + Column) mod 2 =:= 0
    ->  Text = '()'
    ;   Text = '[]'
    ).
