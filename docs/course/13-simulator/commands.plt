% ban: simulate/0, print_board/3

:- begin_tests(commands).

test('4 stops it', Text == "") :-
    replies("4\n1\n", Text).

test('the end of the input stops it', Text == "") :-
    replies("", Text).

test('1 sets up the board, as often as it is asked', Text == "OK\nOK") :-
    replies("1\n1\n4\n", Text).

test('2 and 3 need a board', Text == "Board is not initialized!\nBoard is not initialized!\nOK") :-
    replies("2 g1 f3\n3\n1\n4\n", Text).

test('2 checks a move, for either side', Text == "OK\nYES\nNO\nYES\nNO") :-
    replies("1\n2 g1 f3\n2 g1 g3\n2 e7 e6\n2 e4 e5\n4\n", Text).

test('2 does not make the move', Text == "OK\nYES\nYES\nNO") :-
    replies("1\n2 e2 e3\n2 e2 e3\n2 e1 e2\n4\n", Text).

test('a word that is not a square gets NO', Text == "OK\nNO\nNO\nNO") :-
    replies("1\n2 h1 i1\n2 a9 a8\n2 knight f3\n4\n", Text).

test('any other command is invalid, and the board is kept', Text == "Invalid command!\nOK\nInvalid command!\nYES") :-
    replies("7\n1\nhelp me\n2 b1 c3\n4\n", Text).

test('3 prints the board', Text == "OK\n  a b c d e f g h\n  - - - - - - - -\n\c
        8|r n b q k b n r|\n\c
        7|p p p p p p p p|\n\c
        6|               |\n\c
        5|               |\n\c
        4|               |\n\c
        3|               |\n\c
        2|P P P P P P P P|\n\c
        1|R N B Q K B N R|\n  - - - - - - - -") :-
    replies("1\n3\n4\n", Text).

% replies(Input, Text) says that simulator/1, given a stream of Input, succeeds and prints Text.
replies(Input, Text) :-
    open_string(Input, In),
    printed(simulator(In), Text).

% printed(Goal, Text) says that Goal succeeds and prints Text, apart from white space at the ends of lines.
printed(Goal, Text) :-
    stream_property(Screen, alias(user_output)),
    with_output_to(string(Raw), ( current_output(Out),
                                  setup_call_cleanup(set_stream(Out, alias(user_output)),
                                                     once(Goal),
                                                     set_stream(Screen, alias(user_output)))
                                )),
    string_codes(Raw, Codes),
    reverse(Codes, Backward),
    foldl(keep, Backward, [], Kept),
    string_codes(Text, Kept).

keep(Code, [], []) :- code_type(Code, space), !.
keep(0'\s, [0'\n|Codes], [0'\n|Codes]) :- !.
keep(Code, Codes, [Code|Codes]).

:- end_tests(commands).
