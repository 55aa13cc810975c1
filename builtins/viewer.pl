% The board-file viewer.

%!  view_board(+Style) is det.
%
%   Asks for the path of a board file, and prints the board in the style `ascii`
%   or `unicode`. This is `chessprolog view`.
%
%   ?- open_string("examples/boards/queens.txt", _In), set_input(_In), view_board(ascii).
%   <Input File>:    1 2 3 4 5 6 7 8
%   1 Qu[]()[]()[]()[]
%   2 []()[]()Qu()[]()
%   3 ()[]()[]()[]()Qu
%   4 []()[]()[]Qu[]()
%   5 ()[]Qu[]()[]()[]
%   6 []()[]()[]()Qu()
%   7 ()Qu()[]()[]()[]
%   8 []()[]Qu[]()[]()
view_board(Style) :-
    prompt_user(File),
    view_board(File, Style).

%!  view_board(+File, +Style) is det.
%
%   Prints the board in File, or on the current input if File is `-`.
%
%   ?- view_board('examples/boards/sample.txt', ascii).
%      1 2 3 4 5 6 7 8
%   1 ()[]()[]()[]kN[]
%   2 []()Rk()[]()[]()
%   3 ()[]()[]Qu[]()[]
%   4 []pn[]()[]()[]()
%   5 ()[]()[]()[]pn[]
%   6 []()[]()[]()[]Bi
%   7 ()[]()Kg()[]()[]
%   8 []()[]()[]()[]()
view_board(File, Style) :-
    read_board(File, Pieces),
    print_board(8, Pieces, Style).

prompt_user(File) :-
    write('<Input File>: '),
    flush_output,
    current_input(In),
    read_line_to_string(In, Line),
    (   Line \== end_of_file,
        typed_path(Line, File),
        File \== ''
    ->  true
    ;   throw(error(existence_error(source_sink, ''), context(view_board/1, 'no path was typed')))
    ).

% typed_path(+Line, -File) drops the spaces around a path, and then the quotes
% that a file manager puts around one.
typed_path(Line, File) :-
    split_string(Line, "", " \t\r\xFEFF\", [Trimmed]),
    (   member(Open-Close, ['"'-'"', ''''-'''', '“'-'”', '‘'-'’']),
        atom_concat(Open, Rest, Trimmed),
        atom_concat(Quoted, Close, Rest)
    ->  File = Quoted
    ;   atom_string(File, Trimmed)
    ).
