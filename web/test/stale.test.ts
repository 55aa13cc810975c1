// Each result belongs to a version of the files. When they change it is refreshed, or says that it is old.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { inflateSync } from "node:zlib";
import { absent, sees, startSite } from "./browser";

const { visit, close } = await startSite();
after(close);

test("no answer comes from the program as it was before an edit", () =>
  visit(async (user) => {
    await user.stopClock();
    await user.write("p(1). p(2).");
    await user.ask("p(X).");
    await user.write("p(3). p(4).");
    await sees(user.run, /The files have changed since this ran.*Stopped after 1 answer/);
    assert.equal(await user.run.getByRole("button", { name: "Next" }).count(), 0);
    await user.press("Run again");
    assert.match(await user.settled(), /^X = 3/);
    await absent(user.run.locator(".old"));

    await user.write("p(_) :- write(begun), repeat, fail.");
    await user.start("p(X).");
    await sees(user.run.locator(".output"), "begun");
    await user.meetTimeLimit();
    await user.settled();
    await user.write("p(mended).");
    await user.press("Run with no time limit");
    assert.match(await user.settled(), /X = mended/);
  }));

test("a link in a tree follows its line through an edit and a rename", () =>
  visit(async (user) => {
    await user.write("a(1).\nb(2).\nc :- a(_), b(_).\n");
    await user.ask("c.", "Tree");
    const marked = user.at(".marked-clause");
    await user.write("% new\n\na(1).\nb(2).\nc :- a(_), b(_), true.\n");
    await user.press("show.pl:2", user.run);
    await sees(marked, "b(2).");
    await user.name("Rename", "other");
    await user.press("show.pl:1", user.run);
    await sees(marked, "a(1).");
    await user.press("show.pl:3", user.run);
    await sees(user.at("#notices"), "Line 3 of show.pl has been changed");
    await absent(marked);
  }));

test("the board asks a corrected rule again, and nothing old draws over it", () =>
  visit(async (user) => {
    const status = user.at("#board-status");
    await user.write("mine(_, _, _, _) :- fail.");
    await user.ask("show(3, [[wr,3,1]]).");
    await user.seesBoard("size 3");
    await user.at("#board-rule").selectOption("your mine/4");
    await user.clickSquare(3, 1);
    await sees(status, "has 0 moves");
    await user.clickSquare(1, 1);
    await sees(status, "your mine/4 fails for a1 to a3");
    await user.write("mine(S, P, F, T) :- movable(S, P, F, T).");
    await sees(status, "a1 to a3 is a move");
    await user.at("#board-old").waitFor();

    await user.ask("show(3, []).");
    await absent(user.at("#board-old"));
    await user.openSample("Queens");
    await user.at("#board-old").waitFor();
    await user.ask("queens(4, Pieces).", "Debug");
    await user.press("Play");
    await user.seesBoard("size 4 with 1 piece");
    await user.ask("P = [[bk,1,1]].");
    await user.page.waitForTimeout(1300); // two steps of Play
    assert.match((await user.at("#board svg").getAttribute("aria-label")) ?? "", /black king/);
  }));

test("a verdict says when the answer has changed", () =>
  visit(
    async (user) => {
      const { card, editor } = user.exercise("worth");
      await user.type(editor, "worth(pawn, 1).\nworth(knight 3).");
      await user.press("Check", card);
      await sees(card.locator(".marked-clause"), "worth(knight 3).");
      await user.type(editor, "worth(pawn, 1). worth(knight, 3). worth(bishop, 3). worth(rook, 5). worth(queen, 9).");
      await user.press("Check", card);
      await sees(card.locator(".verdict"), /^Every test passes/);
      await user.type(editor, "broken.");
      await sees(card.locator(".verdict"), /^The answer has changed since it was checked\. Press Check again\.$/);
      await sees(card.locator(".badge"), "Passed earlier");
    },
    { hash: "#course/01-facts" },
  ));

test("each tab keeps its own query, and hears of the other's renames and deletions", () =>
  visit(async (one) => {
    await one.upload("a.pl", "a.");
    await one.type(one.at("#query .cm-content"), "first.");
    const two = await one.otherTab();
    await two.type(two.at("#query .cm-content"), "second.");
    await one.press("Share");
    const data = (await one.at("dialog input").inputValue()).replace(/.*#share=1\./, "");
    assert.match(inflateSync(Buffer.from(data, "base64url")).toString(), /"query":"first\."/);
    await one.page.reload();
    await sees(one.at("#query"), "first.");

    await two.name("Rename", "z");
    await sees(one.at("#notices"), "Another tab has renamed a.pl to z.pl");
    await sees(one.at("#tabs [aria-current]"), "z.pl");
    await sees(one.at("#loaded"), "in z.pl");
    await two.press("Delete");
    await sees(one.at("#notices"), /Another tab has deleted z\.pl.*Queries run on show\.pl/);
  }));

test("queries stay on their file, and its program is checked as a whole", () =>
  visit(async (user) => {
    const upload = async (name: string, text: string) => {
      await user.upload(name, text);
      await sees(user.at("#tabs [aria-current]"), name);
    };
    await upload("facts.pl", "parent(tom, bob).\n");
    await upload("rules.pl", "father(X) :- parent(X, _), mael(X).\n");
    await upload("zmain.pl", ":- consult(facts).\n:- ['rules.pl'].\n");
    await user.press("rules.pl");
    await sees(user.at(".cm-lintRange"), /^mael/);
    await absent(user.at(".cm-lintRange").filter({ hasText: "parent" }));

    await user.press("zmain.pl");
    await upload("scratch.pl", "");
    await user.press("Delete");
    await sees(user.at("#loaded"), "in zmain.pl");
    await upload("family.txt", "sister(ann, bob).\n");
    await user.page.reload();
    await sees(user.at("#loaded"), "in zmain.pl");
    await user.ask("sister(X, Y).");
    await sees(user.run, /Queries do not run on family\.txt.*Rename it to family\.pl/);
    await user.press("facts.pl");
    await user.ask("sister(X, Y).");
    await sees(user.run, /sister\/2 is in family\.txt.*Rename it/);
    await user.ask("father(X).");
    await sees(user.run, "father/1 is in rules.pl. facts.pl does not load rules.pl");
    await user.press("family.txt");
    assert.match(await user.ask("consult('family.txt'), sister(X, _)."), /X = ann/);
    await absent(user.run.getByText("Rename it"));
    await user.name("Rename", "family.pl");
    assert.match(await user.ask("sister(X, Y)."), /X = ann/);
  }));
