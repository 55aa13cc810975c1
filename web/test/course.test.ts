// The course, and teachers' own courses as `chessprolog site` builds them.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import type { Locator } from "playwright-core";
import { command, web } from "../scripts/build";
import { absent, sees, startSite } from "./browser";

const top = mkdtempSync(path.join(tmpdir(), "sites-"));
cpSync(path.join(web, "dist"), path.join(top, "stock"), { recursive: true });
const { url, visit, close } = await startSite(top, "stock");
after(async () => {
  await close();
  rmSync(top, { recursive: true });
});

const isInSight = (what: Locator) =>
  what.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });

test("hints and results open in sight, and no number of presses gives the solution away", () =>
  visit(
    async (user) => {
      const { card } = user.exercise("cousins");
      const hint = card.getByRole("button", { name: /hint/i });
      const toFootOfScreen = () => hint.evaluate((button) => button.scrollIntoView({ block: "end" }));
      await toFootOfScreen();
      await hint.dblclick();
      assert.equal(await card.locator(".hint").count(), 1);
      assert(await isInSight(card.locator(".hint")));
      for (let i = 0; i < 5; i++) await hint.press("Enter");
      await absent(card.locator(".solution"));
      await user.press("Show a solution", card);
      await user.press("Show it");
      assert(await isInSight(card.locator(".solution")));

      await toFootOfScreen();
      await user.press("Check", card);
      await card.locator(".explanation").waitFor();
      assert(await isInSight(card.locator(".explanation")));
    },
    { hash: "#course/01-facts" },
  ));

test("an answer with a counterexample does not pass, and its faulty clause is marked", () =>
  visit(
    async (user) => {
      const { card, editor } = user.exercise("leader");
      const others = "leader(B, black) :- B =< -2.\nleader(B, nobody) :- abs(B) < 2.\n";
      await user.type(editor, `${others}leader(B, white) :- B >= 2.\nleader(3,\n  black).`);
      await user.press("Check", card);
      await sees(card.locator(".explanation"), /passes every test, but it gets this query wrong:\s+\?- leader\(3, /);
      await sees(card.locator(".verdict"), "But the answer is not yet right");
      assert.deepEqual(await card.locator(".marked-clause").allTextContents(), ["leader(3,", "  black)."]);
      assert(await card.locator(".badge").isHidden());
      await user.type(editor, `${others}leader(B, white) :- B >= 2.`);
      await user.press("Check", card);
      await sees(card.locator(".badge"), "Passed");
      await absent(card.locator(".marked-clause"));
    },
    { hash: "#course/08-cut" },
  ));

test("an answer that passed before there were counterexamples stays passed", () =>
  visit(
    async (user) => {
      const { card } = user.exercise("leader");
      await user.press("Check", card);
      await sees(card.locator(".badge"), "Passed earlier");
      await sees(user.at("#progress"), ": 1 of");
    },
    {
      hash: "#course/08-cut",
      script: `for (const kind of ["answer", "passed"]) localStorage[\`chessprolog/1/\${kind}/leader\`] =
        "leader(B, black) :- B =< -2 ; B = 3. leader(B, nobody) :- abs(B) < 2. leader(B, white) :- B >= 2."`,
    },
  ));

test("a lesson on Go runs its Prolog, and says where its Go is done", () =>
  visit(
    async (user) => {
      await sees(user.exercise("trail").card, "is done in a terminal. chessprolog learn -e trail");
      assert(await isInSight(user.at("#lessons [aria-current] span").first()));
      await user.press("Run", user.at(".example").first());
      await user.at(".example .answer").first().waitFor();
    },
    { hash: "#course/20-unification" },
  ));

for (const width of [1400, 400]) {
  test(`the reading place outlives a reload and Back, at a width of ${width}`, () =>
    visit(
      async (user) => {
        const heading = user.page.getByRole("heading", { name: "Rules", exact: true });
        const isAtTop = async () => {
          await heading.waitFor();
          await user.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
          const { y = 1000 } = (await heading.boundingBox()) ?? {};
          assert(y > -10 && y < 100, `the heading is at ${y}`);
        };
        await heading.evaluate((element) => element.scrollIntoView());
        await isAtTop();
        await user.page.reload();
        await isAtTop();
        for (const hash of ["#course/02-unification", "#"]) {
          await user.goTo(hash);
          await absent(heading);
          await user.page.goBack();
          await isAtTop();
        }
      },
      { hash: "#course/01-facts", viewport: { width, height: 700 } },
    ));
}

test("Ask has no built-in show/2 in lesson 6, and the queries that lessons 12 and 13 name work", () =>
  visit(
    async (user) => {
      const { card } = user.exercise("display");
      await user.type(card.locator(".querybox .cm-content"), "show(2, []).");
      await user.press("Ask", card);
      await sees(card.locator(".run"), "unknown procedure show/2");

      await user.goTo("#course/12-viewer");
      await user.press("sample.txt");
      assert.match(await user.ask("view_board('sample.txt', ascii)."), /\[\]kN\[\]/);
      await user.ask("simulate.");
      for (const [line, reply] of [
        ["1", "OK"],
        ["2 g1 f3", "YES"],
      ] as const) {
        await user.run.locator("input").fill(line);
        await user.press("Send");
        await sees(user.run, reply);
      }
    },
    { hash: "#course/06-show" },
  ));

const pets = {
  "README.md": `# Pets

<script>alert(1)</script>

See <!-- a note to myself --> ![a board](<a board.png>) [notes](notes.pdf) [gone](gone.md)

### Exercise: A dog

Add a dog to [pet.pl](pet.pl).

### Exercise: A cat

Finish [cat.go](cat.go), as [dog.go](dog.go) does it.
`,
  "a board.png": readFileSync(path.join(web, "../docs/playground.png")),
  "notes.pdf": "%PDF",
  "animals.pl": "animal(dog).\n",
  "pet.pl": "pet(cat).\n",
  "pet.solution.pl": ":- consult(animals).\npet(X) :- animal(X).\n",
  "pet.plt": ":- begin_tests(pet).\ntest('a dog is a pet') :- pet(dog).\n:- end_tests(pet).\n",
  "dog.go": "package dog\n",
  "cat.go": "package cat\n",
  "cat_test.go": "package cat\n",
  "cat.solution.go": "package cat\n",
};

/** Writes a course of one lesson, and returns its folder. */
function writeCourse(title: string, files: Record<string, string | Buffer>): string {
  const folder = mkdtempSync(path.join(top, "lessons-"));
  mkdirSync(path.join(folder, "week ü"));
  writeFileSync(path.join(folder, "README.md"), `# ${title}\n`);
  writeFileSync(path.join(folder, "go.mod"), "module pets\n");
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, "week ü", name), text);
  return folder;
}

/** Runs the command with nothing on the PATH, since it needs neither Go nor Node. */
const build = (course: string, out: string) =>
  spawnSync(command, ["site", "--course", course, "--out", path.join(top, out)], { encoding: "utf8", env: {} });

const lessonOf = (site: string) => `${url.replace("stock", site)}#course/week%20%C3%BC`;

test("a teacher's course carries its files, keeps its text as text, and reports its faults", () => {
  const { status, stderr } = build(writeCourse("Animals", pets), "pets");
  assert.equal(status, 0, stderr);
  assert.match(stderr, /^week ü\/README\.md:5:\d+: warning: the link to gone\.md leads nowhere[^\n]*\n$/);
  assert.match(build(writeCourse("Easy", { ...pets, "pet.pl": "pet(_).\n" }), "easy").stderr, /the starter passes/);
  return visit(async (user) => {
    await user.page.goto(lessonOf("pets"));
    await sees(user.at("#lesson"), "<script>alert(1)</script>");
    assert.doesNotMatch(await user.at("#lesson").innerHTML(), /note to myself/);
    await user.at("#lesson p img").evaluate((image: HTMLImageElement) => image.decode());
    const notes = await user.page
      .getByRole("link", { name: "notes" })
      .evaluate((link: HTMLAnchorElement) => link.href);
    assert.equal(await (await fetch(notes)).text(), "%PDF");
    await sees(user.exercise("cat").card, "is done in a terminal. chessprolog learn -e cat");
    await user.press("dog.go");
    await sees(user.at("dialog"), "package dog");
    await user.press("Close");

    const { card, editor } = user.exercise("pet");
    await user.type(editor, pets["pet.solution.pl"]);
    await user.type(card.locator(".querybox .cm-content"), "pet(X).");
    await user.press("Ask");
    await sees(card.locator(".run"), "X = dog");
    await user.press("Check");
    await sees(user.at("#progress"), "1 of 1 exercises passed");
  });
});

test("courses on one host keep their work apart, and one that has moved is offered its own", () => {
  const plain = { ...pets, "pet.solution.pl": "pet(dog).\n" };
  build(writeCourse("Animals", plain), "first");
  build(writeCourse("Beasts", plain), "second");
  build(writeCourse("Animals", plain), "moved");
  return visit(async (user) => {
    const { editor } = user.exercise("pet");
    await user.page.goto(lessonOf("first"));
    await user.type(editor, "pet(dog).");
    await user.press("Check");
    await sees(user.at("#progress"), "1 of 1");
    for (const site of ["second", "moved"]) {
      await user.page.goto(lessonOf(site));
      await sees(user.at("#progress"), "0 of 1");
      await sees(editor, "pet(cat).");
    }
    await user.press("copy it here");
    await sees(user.at("#progress"), "1 of 1");
    await sees(editor, "pet(dog).");
  });
});

test("each of two courses takes its own exercises from the storage of version 1", () => {
  const script = `if (!localStorage.length) Object.assign(localStorage, {
    "chessprolog/1/answer/pet": "pet(old).", "chessprolog/1/passed/pet": "pet(dog).",
    "chessprolog/1/answer/worth": "worth(old, 1)." })`;
  build(writeCourse("Animals", pets), "older");
  return visit(
    async (user) => {
      await sees(user.exercise("worth").editor, "worth(old, 1).");
      await sees(user.at("#progress"), ": 0 of");
      await user.page.goto(lessonOf("older"));
      await sees(user.exercise("pet").editor, "pet(old).");
      await sees(user.at("#progress"), ": 1 of 1");
    },
    { hash: "#course/01-facts", script },
  );
});

test("the command serves the site to localhost, and says when its port is taken", async (t) => {
  const course = writeCourse("Animals", { ...pets, "pet.solution.pl": "pet(dog).\n" });
  const server = spawn(command, ["site", "--course", course, "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  const [address = "", port = ""] = /http:\/\/localhost:(\d+)\//.exec(String(await once(server.stdout, "data"))) ?? [];
  assert.match(await (await fetch(address)).text(), /playground\/course-\w+\.json/);
  const second = spawnSync(command, ["site", "--course", course, "--port", port], {
    encoding: "utf8",
    timeout: 30_000,
  });
  assert.equal(second.status, 2);
  assert.match(second.stderr, /choose another with --port/);
});
