:- begin_tests(proof).

test('a fact holds because of true', set(Proof == [because(protects(b2, c3), true)])) :-
    proof(protects(b2, c3), Proof).

test('a rule holds because of the proof of its body',
     set(Proof == [because(supports(b2, c3), because(protects(b2, c3), true))])) :-
    proof(supports(b2, c3), Proof).

test('two goals have a pair of proofs',
     set(Proof == [because(supports(b2, d4), (because(protects(b2, c3), true),
                                              because(supports(c3, d4), because(protects(c3, d4), true))))])) :-
    proof(supports(b2, d4), Proof).

test('it finds every answer', set(Front == [c3, d4])) :-
    proof(supports(b2, Front), _).

:- end_tests(proof).
