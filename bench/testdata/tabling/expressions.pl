% A left-recursive grammar with two levels of precedence, which builds the tree of 600 tokens.
:- table sum//1, product//1.
sum(A+B) --> sum(A), [+], product(B).
sum(A) --> product(A).
product(A*B) --> product(A), [*], factor(B).
product(A) --> factor(A).
factor(N) --> [N], { integer(N) }.
factor(A) --> ['('], sum(A), [')'].

main :-
    abolish_all_tables,
    findall(Token, (between(1, 75, N), member(Token, [+, N, *, '(', 1, +, 2, ')'])), Tokens),
    phrase(sum(Tree), [0|Tokens]),
    Tree =:= 8550.
