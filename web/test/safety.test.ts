// Nothing is lost, and nothing hangs.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { sees, startSite } from "./browser";

const { url, visit, close } = await startSite();
after(close);

const linkTo = (value: object) => `#share=1.${deflateSync(JSON.stringify(value)).toString("base64url")}`;

test("work survives a reload and two tabs", () =>
  visit(async (one) => {
    await one.write("first(1).");
    await one.type(one.at("#query .cm-content"), "first(X).");
    await one.page.reload();
    await sees(one.editor, "first(1).");
    await sees(one.at("#query"), "first(X).");

    const two = await one.otherTab();
    await two.write("second(2).");
    await sees(one.editor, "second(2).");

    // A tab does not hear of its own writes, so this is a change that it has missed.
    await one.page.evaluate(() => localStorage.setItem("chessprolog/1/file/My files/show.pl", "missed(3)."));
    await one.write("fourth(4).");
    await sees(one.at("#notices"), "Another tab changed show.pl too");
    await sees(two.editor, "fourth(4).");
    await two.press("show_other_tab.pl");
    await sees(two.editor, "missed(3).");
  }));

test("a full storage is reported, and saving goes on when there is room", () =>
  visit(async (user) => {
    await user.page.evaluate(() => {
      for (let size = 1 << 22, n = 0; size >= 1;) {
        try {
          localStorage.setItem(`f${n++}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await user.press("Delete");
    await sees(user.at("#storage"), "storage is full");
    await user.page.reload();
    await sees(user.editor, "show("); // there was no room for its copy, so it has stayed

    await user.write(`% ${"x".repeat(5000)}`);
    await sees(user.at("#storage"), "storage is full");
    await user.page.evaluate(() => localStorage.removeItem("f0"));
    await user.write("small(1).");
    await user.at("#storage").waitFor({ state: "hidden" });
    await user.page.reload();
    await sees(user.editor, "small(1).");
  }));

test("a disabled storage is reported, and the page works without it", () =>
  visit(
    async (user) => {
      await sees(user.at("#storage"), "storage is turned off");
      await user.write("p(1).");
      assert.match(await user.ask("p(X)."), /X = 1/);
    },
    {
      script: `Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("", "SecurityError"); } })`,
    },
  ));

test("runaway programs end in a message, and the next query works", () =>
  visit(async (user) => {
    await user.stopClock();
    await user.write(`loop :- loop.
grow(L) :- length(Big, 2000000), grow([Big|L]), nonvar(L).
deep(0, z) :- !.
deep(N, f(T, x)) :- M is N - 1, deep(M, T).`);
    await user.ask("assertz(kept).");
    await user.start("write(begun), loop.");
    await sees(user.run.locator(".output"), "begun");
    await user.meetTimeLimit();
    assert.match(await user.settled(), /Stopped after 10 seconds/);
    assert.match(
      await user.ask("repeat, format('~`xt~500|~n'), fail."),
      /too long to show.*\nStopped after 1 MB of output/s,
    );
    assert.match(await user.ask("grow([])."), /out of memory/);
    assert.match(await user.ask("deep(20000, T), write(T)."), /deep/);
    assert.match(await user.ask("X = f(X), L = [[wk,1,1]|L]."), /X = f\(X\)/);
    assert.match(await user.ask("halt(3)."), /Halted, with status 3/);
    assert.match(await user.ask("deep(1, T)."), /T = f\(z,x\)/);
  }));

test("Stop works, and the page outlives a worker that crashes or never answers", () =>
  visit(async (user) => {
    await user.write("p(1).");
    await user.start("write(begun), repeat, fail.");
    await sees(user.run.locator(".output"), "begun");
    await user.page.keyboard.press("Escape");
    assert.match(await user.settled(), /Stopped\./);

    await user.ask("assertz(kept), member(_, [a,b]).");
    const slow = `{ const real = postMessage;
      self.postMessage = (event) => { self.postMessage = real; setTimeout(() => real(event), 400) } }`;
    await Promise.allSettled(user.page.workers().map((worker) => worker.evaluate(slow)));
    assert.match(await user.ask("kept."), /^true/, "a slow worker that only waits for the user is not replaced");

    for (const [fault, message] of [
      ["throw new Error('broken')", /crashed.*started anew/],
      ["for (;;);", /Stopped\..*started anew/],
    ] as const) {
      await user.start("write(begun), repeat, fail.");
      await sees(user.run.locator(".output"), "begun");
      const sabotage = `{ const real = postMessage; self.postMessage = () => { self.postMessage = real; ${fault} } }`;
      await Promise.allSettled(user.page.workers().map((worker) => worker.evaluate(sabotage)));
      await user.page.keyboard.press("Escape");
      await sees(user.run, message);
      assert.match(await user.ask("p(X)."), /X = 1/);
    }
  }));

test("a link carries files and query, runs nothing and overwrites nothing", () =>
  visit(async (user) => {
    await user.write(":- write(ran).\ntheirs('é♔').");
    await user.type(user.at("#query .cm-content"), "theirs(X).");
    await user.press("Share");
    const link = await user.at("dialog input").inputValue();
    await user.press("Close");
    await user.write("mine.");
    await user.page.goto(link);
    await sees(user.editor, "theirs('é♔')");
    assert.equal(await user.at(".run").count(), 0);
    await user.press("Run", user.at("#run-actions"));
    assert.match(await user.settled(), /^ranX = 'é♔'/);
    await user.press("Back to My files");
    await sees(user.editor, /^mine\.$/);

    const faulty = [
      [link.slice(link.indexOf("#"), -9), "damaged"],
      ["#share=2.AAAA", "version 2"],
      [linkTo({ files: { "../a.pl": "" }, open: "../a.pl", query: "" }), "damaged"],
      [linkTo({ files: { "a.pl": " ".repeat(5 << 20) }, open: "a.pl", query: "" }), "more than 1 MB"],
    ] as const;
    for (const [fragment, message] of faulty) {
      await user.page.goto(url + fragment);
      await sees(user.at("#notices"), message);
      await sees(user.editor, /^mine\.$/);
    }
  }));

test("a link of version 1 opens, and its text stays text", () => {
  const tag = "<img src=x onerror=alert(1)>";
  const files = { [`${tag}.pl`]: `% ${tag}\np('${tag}') :- write('${tag}').\n` };
  return visit(
    async (user) => {
      await sees(user.at("#tabs"), tag);
      for (const action of ["Run", "Why", "Tree", "Debug"])
        assert((await user.ask(`p('${tag}').`, action)).includes(tag), action);
      assert((await user.ask("p(X), throw(X).")).includes(tag));
      await user.at("#projects").click();
      assert.equal(await user.at("img[onerror]").count(), 0);
    },
    { hash: linkTo({ files, open: `${tag}.pl`, query: "p(X)." }) },
  );
});
