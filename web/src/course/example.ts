// A transcript of a lesson that runs in place, and then takes the reader's own queries.
import { button, h, replace, reveal } from "../dom";
import { highlight } from "../editor/language";
import { QueryBox } from "../editor/querybox";
import type { Files, Position } from "../engine/protocol";
import { Run } from "../runs/run";
import type { Question, Setting } from "../runs/setting";
import { examplesOf, type Opener } from "./prose";
import type { Example, Lesson } from "./types";

let sessions = 0;

export function drawExample({ load, queries }: Example, lesson: Lesson, open: Opener): HTMLElement {
  const files = { ...examplesOf(lesson), ...Object.fromEntries(load.map((name) => [name, lesson.files[name] ?? ""])) };
  const transcript = queries.flatMap(({ goal, reply }, i) => [
    i ? "\n\n?- " : "?- ",
    highlight(goal),
    h("span", { class: "reply" }, `\n${reply.trimEnd()}`),
  ]);
  const body = h("div", {}, h("pre", { tabindex: 0 }, ...transcript));

  const toPlayground = (file = load.at(-1), position?: Position) => {
    // The playground loads one file, so several need one that loads them.
    const main: Files =
      position || (file && load.length === 1)
        ? {}
        : { "main.pl": load.map((name) => `:- consult(${JSON.stringify(name)}).\n`).join("") };
    open(
      lesson.title,
      { files: { ...files, ...main }, open: Object.keys(main)[0] ?? file ?? "", query: queries[0]?.goal ?? "" },
      position,
    );
  };

  const run = async () => {
    const runs = h("div", { class: "runs" });
    const start = (question: Question) => {
      const started = new Run(setting, question);
      runs.append(started.element);
      return started;
    };
    const program = { files, load, session: `example ${++sessions}` };
    const setting: Setting = { program, isOld: () => false, again: start, jump: toPlayground };
    const ask = async () => {
      const goal = box.take();
      if (!goal) return;
      await start({ mode: "ask", goal, count: 1 }).settled;
      reveal(box.element);
    };
    const box = new QueryBox(
      "Your own query",
      () => files,
      () => void ask(),
    );
    replace(body, runs, h("div", { class: "row try" }, box.element, button("Ask", ask)));
    for (const { goal, reply } of queries) {
      const current = start({ mode: "ask", goal, count: reply.split(/ ;$/m).length });
      await current.settled;
      if (current.element.dataset.ending === "stopped") break;
    }
  };

  const caption = h("span", { class: "note grow" }, load.length ? `With ${load.join(", ")}` : "Example");
  const actions = [
    button("Open in playground", () => toPlayground(), { class: "quiet" }),
    button("Run", run, { class: "primary" }),
  ];
  return h("div", { class: "example" }, h("div", { class: "bar" }, caption, ...actions), body);
}
