// No work is lost: what is deleted can be restored, and what an earlier version stored still opens.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { sees, startSite, type User } from "./browser";

const { visit, close } = await startSite();
after(close);

const worth = "worth(pawn, 1). worth(knight, 3). worth(bishop, 3). worth(rook, 5). worth(queen, 9).";

async function newProject(user: User, name: string): Promise<void> {
  await user.at("#projects").click();
  await user.name("New project", name);
}

test("deleted files and projects are kept, and a double click deletes one thing", () =>
  visit(async (user) => {
    await user.upload("a.pl", "a.");
    await user.upload("b.pl", "b.");
    await sees(user.editor, "b.");
    await user.at("#file-actions").getByRole("button", { name: "Delete" }).dblclick();
    await sees(user.at("#tabs"), /^a\.plshow\.pl$/);
    await user.press("Delete");
    await user.write("only.");
    await user.at("#projects").click();
    await user.press("Delete My files");
    await user.press("Undo");
    await sees(user.editor, /^only\.$/);
    assert.equal(await user.at("#project-name").textContent(), "My files");

    for (const name of ["Lab 10", "Lab 1"]) {
      await newProject(user, name);
      await sees(user.at("#project-name"), new RegExp(`^${name}$`));
    }
    await user.write("lab(1).");
    await newProject(user, "Lab 1");
    await sees(user.at("dialog .fault"), "There is a project Lab 1 already");
    await user.press("Close");
    for (const name of ["Lab 1", "Lab 10"]) {
      await user.at("#projects").click();
      await user.press(`Delete ${name}`);
    }

    await user.page.reload();
    for (const [name, text] of [
      ["Lab 1", "lab(1)."],
      ["b.pl", "b."],
      ["a.pl", "a."],
    ] as const) {
      await user.press("My work");
      await user.press(`Restore ${name}`);
      await sees(user.editor, text);
    }
    await user.press("My work");
    await user.press("Delete Lab 10 for good");
    await user.press("Delete for good");
    await sees(user.at(".deleted"), /^Nothing/);
    await user.press("Close");

    for (const name of ["Lab (2)", "Lab"]) {
      await newProject(user, name);
      assert.equal(await user.at("#project-name").textContent(), name);
    }
  }));

test("an answer that is started over, and the last one that passed, can be got back", () =>
  visit(
    async (user) => {
      const { card, editor } = user.exercise("worth");
      await user.type(editor, worth);
      await user.press("Check", card);
      await sees(card.locator(".badge"), /^Passed$/);
      await user.type(editor, "second(try).");
      await card.getByRole("button", { name: "Start over" }).dblclick();
      await sees(editor, "%");
      for (const lesson of ["02-unification", "01-facts"]) {
        await user.goTo(`#course/${lesson}`);
        await user.at(`#lessons [aria-current][href$="${lesson}"]`).waitFor();
      }
      await user.press("Undo");
      await sees(editor, "second(try).");

      await user.page.reload();
      for (const text of [worth, "second(try)."]) {
        await user.press("Earlier answers", card);
        await user.press("Restore");
        await sees(editor, text);
      }
    },
    { hash: "#course/01-facts" },
  ));

/** As the first release left it. */
const version1 = {
  "file/Lab/a.pl": "a(1).",
  "file/Lab/lib/b.pl": "b(2).",
  "file/My files/show.pl": "mine.",
  "open/Lab": "lib/b.pl",
  "query/Lab": "b(X).",
  "answer/worth": "worth(pawn, 2).",
  "passed/worth": worth,
  "hints/cousins": "1",
  "answer/of_another_course": "kept.",
  "setting/project": "Lab",
  "setting/theme": "dark",
  "setting/zoom": "112.5",
};

test("the storage of version 1 opens whole, and is migrated only once", () => {
  const fill = `if (!localStorage.length) for (const [key, value] of Object.entries(${JSON.stringify(version1)}))
    localStorage.setItem("chessprolog/1/" + key, value)`;
  return visit(
    async (user) => {
      await sees(user.at("#tabs"), "a.pllib/b.pl");
      await user.page.keyboard.press("Enter");
      assert.match(await user.settled(), /X = 2/);
      await user.at('html[data-theme="dark"][style*="112.5%"]').waitFor();
      await user.goTo("#course/01-facts");
      const { card, editor } = user.exercise("worth");
      await sees(editor, "worth(pawn, 2).");
      await sees(user.at("#progress"), /: 1 of/);
      await sees(user.exercise("cousins").card.locator(".hint"), "Hint 1");

      await user.press("Start over", card);
      await user.page.reload();
      await sees(editor, "%");
      await user.press("Earlier answers", card);
      await sees(user.at("dialog"), /worth\(queen, 9\).*worth\(pawn, 2\)/);
      const stored = await user.page.evaluate(() => Object.fromEntries(Object.entries<string>(localStorage)));
      for (const [key, value] of Object.entries(version1)) assert.equal(stored[`chessprolog/1/${key}`], value);
    },
    { script: fill },
  );
});

test("the page asks for lasting storage, and all the work goes by one file to another browser", async () => {
  let saved = "";
  await visit(
    async (user) => {
      await user.write("mine(1).");
      assert.equal(await user.page.evaluate("window.asked"), true);
      const [file] = await Promise.all([user.page.waitForEvent("download"), user.press("Save")]);
      assert.deepEqual([file.suggestedFilename(), readFileSync(await file.path(), "utf8")], ["show.pl", "mine(1)."]);
      await user.ask(String.raw`tell('no\\name'), write(x), told.`);
      await user.press("Add to my files");
      await sees(user.at("#tabs"), "unnamed.pl");
      await user.openSample("Queens");
      await user.press("Delete");
      await user.goTo("#course/01-facts");
      await user.type(user.exercise("worth").editor, "worth(pawn, 1).");
      await user.press("My work");
      const [download] = await Promise.all([user.page.waitForEvent("download"), user.press("Save all my work")]);
      saved = readFileSync(await download.path(), "utf8");
    },
    { script: "navigator.storage.persist = async () => (window.asked = true)" },
  );
  await visit(async (user) => {
    const restore = async (text: string, report: string) => {
      await user
        .at("dialog input")
        .setInputFiles({ name: "work.json", mimeType: "text/plain", buffer: Buffer.from(text) });
      await sees(user.at("dialog [role=status]"), report);
    };
    await user.press("My work");
    await restore("p(1).", "was not made by");
    await restore(saved.slice(0, -20), "cut short");
    await restore(saved.replace('"version": 1', '"version": 2'), "of version 2");
    await restore(saved.replaceAll("show.pl", "../show.pl"), "is damaged. Your work");
    await restore(`\ufeff${saved.replaceAll("\n", "\r\n")}`, "Restored 1 project and the work on 1 exercise.");
    await sees(user.at(".deleted"), "queens.pl");
    await user.press("Close");
    await sees(user.editor, "mine(1).");

    await user.write("newer(2).");
    await user.goTo("#course/01-facts");
    const { editor } = user.exercise("worth");
    await sees(editor, "worth(pawn, 1).");
    await user.type(editor, "newer(3).");
    await user.press("My work");
    await restore(saved, "so it is My files (2). worth.pl has another answer here");
    await sees(editor, "newer(3).");
    await sees(user.editor, "newer(2).");
  });
});
