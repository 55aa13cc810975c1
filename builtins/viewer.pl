% The board-file viewer. It keeps to what stock ichiban has, so that it runs there too.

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
    line_codes(Line),
    (   typed_path(Line, File),
        File \== ''
    ->  true
    ;   throw(error(existence_error(source_sink, ''), context(view_board/1, 'no path was typed')))
    ).

line_codes(Codes) :-
    get_code(Code),
    (   ( Code =:= -1 ; Code =:= 0'\n )
    ->  Codes = []
    ;   Codes = [Code|More],
        line_codes(More)
    ).

% typed_path(+Line, -File) drops the spaces around a path, and then the quotes
% that a file manager puts around one.
typed_path(Line, File) :-
    trimmed(Line, Trimmed),
    (   quotes(Open, Close),
        append([Open|Quoted], [Close], Trimmed)
    ->  atom_codes(File, Quoted)
    ;   atom_codes(File, Trimmed)
    ).

quotes(0x22, 0x22).         % double
quotes(0x27, 0x27).         % single
quotes(0x201C, 0x201D).     % the same, curly
quotes(0x2018, 0x2019).

trimmed([Code|Codes], Trimmed) :-
    padding(Code),
    !,
    trimmed(Codes, Trimmed).
trimmed(Codes, Trimmed) :-
    trimmed_end(Codes, Trimmed).

trimmed_end([], []).
trimmed_end([Code|Codes], Trimmed) :-
    trimmed_end(Codes, Rest),
    (   Rest == [],
        padding(Code)
    ->  Trimmed = []
    ;   Trimmed = [Code|Rest]
    ).

% padding(+Code) is a space, a tab, a carriage return or a byte-order mark.
padding(Code) :-
    member(Code, [0x20, 0x09, 0x0D, 0xFEFF]).
