// Input, limits, trees and keys.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { sees, startSite } from "./browser";

const { visit, close } = await startSite();
after(close);

test("input belongs to one query, and read/1 says that it waits for a full stop", () =>
  visit(async (user) => {
    await user.ask("read(X).");
    await user.page.keyboard.type("one. two.\n");
    await sees(user.run, "X = one");
    assert.match(await user.ask("read(X)."), /waiting for input/);
    await user.page.keyboard.type("three\n");
    await sees(user.run, "waiting for the full stop");
    await user.page.keyboard.type(".\n");
    await sees(user.run, "X = three");

    await user.ask("read_line_to_string(user_input, A), write(more), read_line_to_string(user_input, B).");
    await user.page.keyboard.type("no stop\n");
    await sees(user.run, /moreThe program is waiting for input/);
  }));

test("memory comes back after Stop, and a time-out carries its cause", () =>
  visit(async (user) => {
    await user.stopClock();
    await user.write(`parent(a, b).
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Y) :- ancestor(X, Z), parent(Z, Y).
deep(0) :- !, write(bottom), repeat, fail.
deep(N) :- length(L, 20), M is N - 1, deep(M), nonvar(L).`);
    await user.start("deep(100000).");
    await sees(user.run.locator(".output"), "bottom");
    await user.press("Stop", user.run);
    assert.doesNotMatch(await user.settled(), /started anew/);
    assert.match(await user.ask("length(_L, 2000000), last(_L, x)."), /^true/);
    const tooMuch = await user.ask("length(L, 100000000).");
    assert.match(tooMuch, /out of memory/);
    assert.doesNotMatch(tooMuch, /--\w/);

    await user.start("ancestor(a, Y).", "Run all");
    await sees(user.run, "Y = b");
    await user.meetTimeLimit();
    assert.match(await user.settled(), /left recursion.*show\.pl:3.*Stopped after 10 seconds/s);
  }));

test("a tree outlives an error and shows what is pruned, and Why keeps the number of its answer", () =>
  visit(async (user) => {
    await user.write("p(1).\np(a).\nq(X) :- p(X), X > 1.\nr(X) :- ( p(X) -> true ; X = other ).\ns :- \\+ p(_).\n");
    assert.match(await user.ask("q(X).", "Tree"), /X = 1.*X = a.*error.*Ended with an error/s);
    assert.match(await user.ask("r(X).", "Tree"), /else branch/);
    assert.doesNotMatch(await user.ask("s.", "Tree"), /cut/);
    for (const query of ["why(p(X), 2).", "why( p(X) , 2 ). % the second"]) {
      await user.ask(query, "Why");
      await sees(user.run.locator(".node").first(), /^p\(a\)/);
    }
  }));

test("the editor takes what is typed as it is, and ; asks for the next answer", () =>
  visit(async (user) => {
    const program = `p :- write('('), q(0'(, "[", ')').`;
    await user.write("%");
    await user.page.keyboard.press("Backspace");
    await user.page.keyboard.type(program);
    assert.equal(await user.editor.textContent(), program);

    const query = user.at("#query .cm-content");
    await user.type(query, "member(X, [a,b]).");
    await user.page.keyboard.press("Enter");
    await user.settled();
    await user.page.keyboard.type(";");
    await sees(user.run, "X = b");
    await user.page.keyboard.type(";");
    assert.equal(await query.textContent(), "member(X, [a,b]).");
    await user.page.keyboard.press("Backspace");
    await user.page.keyboard.type("; true.");
    assert.equal(await query.textContent(), "member(X, [a,b]); true.");

    await user.type(query, "member(X, [a,b,c,d]), sleep(0.3).");
    await user.page.keyboard.type("\n;;");
    await sees(user.run, "3 answers so far");
  }));
