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

%!  read_rows(+In, -Rows) is det.
%
%   Rows has the characters of each of the eight lines of In.

%!  print_rows(+Rows) is det.
%
%   Prints the board.
