// The course, a teacher's own, and how the whole site fares with axe-core.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import type Axe from "axe-core";
import { build } from "../scripts/build";
import { serve } from "../scripts/serve";
import { sees, startSite, User } from "./browser";

const { browser, visit, close } = await startSite();
after(close);

const firstLesson = { hash: "#course/01-facts" };

test("an example runs in place, and an exercise goes from its starter to a pass that is kept", () =>
  visit(async (user) => {
    const example = user.at(".example").first();
    await user.press("Run", example);
    await sees(example.locator(".answer"), "false");

    const exercise = user.at("[data-name=worth]");
    const editor = exercise.locator(".code .cm-content");
    await user.press("Check", exercise);
    await sees(exercise.locator(".explanation"), "a rook is worth 5");
    await exercise.getByRole("button", { name: /^Hint 1/ }).click();
    assert.equal(await exercise.locator(".hint").count(), 1);
    await user.type(editor, "worth(pawn 1).");
    await user.press("Check", exercise);
    await sees(exercise.locator(".explanation"), "worth.pl:1:");
    await user.type(editor, "worth(pawn, 1). worth(knight, 3). worth(bishop, 3). worth(rook, 5). worth(queen, 9).");
    await user.page.keyboard.press("ControlOrMeta+Enter");
    await sees(exercise.locator(".verdict"), "Every test passes");

    await user.page.reload();
    await sees(user.at("#progress"), /1 of \d+ exercises passed/);
    await sees(editor, "worth(queen, 9)");
    assert.equal(await exercise.locator(".hint").count(), 1);
    await user.press("Copy to the playground", exercise);
    assert.match(await user.ask("worth(rook, N)."), /N = 5/);
  }, firstLesson));

test("a teacher's folder builds into a site, in which the lessons' text stays text", async (t) => {
  const folder = mkdtempSync(path.join(tmpdir(), "lessons-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const files = {
    "README.md":
      "# Pets\n\n<script>alert(1)</script> ![a cat](http://localhost:1/cat.png)\n\n" +
      "### Exercise: A dog\n\nAdd a dog to [pet.pl](pet.pl).\n",
    "pet.pl": "pet(cat).\n",
    "pet.solution.pl": "pet(dog).\n",
    "pet.plt": ":- begin_tests(pet).\ntest('a dog is a pet') :- pet(dog).\n:- end_tests(pet).\n",
  };
  const [lessons, site] = [path.join(folder, "lessons"), path.join(folder, "site")];
  mkdirSync(path.join(lessons, "week ü"), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(lessons, "week ü", name), text);
  writeFileSync(path.join(folder, "index.html"), "a page of the teacher's");
  await assert.rejects(build(folder, lessons), /did not write/);
  await build(site, lessons);

  const server = await serve(site, 0);
  t.after(server.close);
  const user = new User(await browser.newPage());
  await user.page.goto(`${server.url}#course`);
  await user.page.getByRole("link", { name: "Start: Pets" }).click();
  await sees(user.at("#lesson"), "<script>alert(1)</script> a cat");
  await user.type(user.at(".code .cm-content"), "pet(dog).");
  await user.press("Check");
  await sees(user.at("#progress"), "1 of 1 exercises passed");
  await user.page.close();
});

declare const axe: typeof Axe;
const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

for (const [name, options] of [
  ["light, on a laptop", { colorScheme: "light" }],
  ["dark, on a phone", { colorScheme: "dark", viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true }],
] as const) {
  test(`axe-core finds nothing, and nothing is too wide: ${name}`, () =>
    visit(async (user) => {
      const audit = async () => {
        const { violations } = await user.page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
        assert.deepEqual(
          violations.map(({ id, nodes }) => [id, nodes.map((node) => `${node.html} ${node.failureSummary ?? ""}`)]),
          [],
        );
        assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), user.page.viewportSize()?.width);
      };
      await user.page.evaluate(axeSource);
      await user.openSample("Queens");
      await user.ask("queens(4, Pieces), nope.");
      await user.ask("queens(4, Pieces).");
      await user.ask("queens(2, Pieces).", "Tree");
      await user.ask("queens(4, Pieces).", "Debug");
      await user.press("Next board");
      await audit();
      await user.press("Help");
      await audit();
      await user.press("Close");
      await user.page.evaluate((hash) => (location.hash = hash), firstLesson.hash);
      await user.press("Check", user.at("[data-name=worth]"));
      await user.at(".tests").waitFor();
      await audit();
    }, options));
}
