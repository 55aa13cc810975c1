% Scripts

%!  main is semidet.
%
%   Calls the program's main/1 with the arguments that follow `--` on the
%   command line. Use it with `:- initialization(main, main).`
%
%   ?- assertz((main(_Arguments) :- writeln(_Arguments))), main.
%   []
main :-
    current_prolog_flag(argv, Arguments),
    Goal = main(Arguments),
    call(Goal).
