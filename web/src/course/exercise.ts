// An exercise: its task, its editor, queries on the answer, and its tests.
import { EditorView, keymap } from "@codemirror/view";
import { button, dialog, h, notify, replace, reveal, singleClickButton, type Child } from "../dom";
import { codeEditor, jumpTo, markFrom, setText, unmark } from "../editor/code";
import { highlight } from "../editor/language";
import { loadedWith } from "../editor/loads";
import { QueryBox } from "../editor/querybox";
import { describe, runner } from "../engine/engine";
import type { Files, Position, Program, Verdict } from "../engine/protocol";
import { Run } from "../runs/run";
import { diagnostic, placeNow, type Question, type Setting } from "../runs/setting";
import { whenDeleted } from "../work/bin";
import { restore } from "../work/dialogs";
import { isProlog } from "../work/project";
import { Hints } from "./hints";
import { prose, type Page } from "./prose";
import type { Exercise } from "./types";
import { drawVerdict } from "./verdict";

const seconds = 60;

function frame({ source, anchor, task }: Exercise, page: Page, badge: HTMLElement, ...content: Child[]): HTMLElement {
  const heading = h("h3", { class: "grow", "data-anchor": anchor }, `Exercise: ${source.Title}`);
  return h(
    "section",
    { class: "exercise", "data-name": source.Name, "data-anchor": `exercise-${source.Name}` },
    h("div", { class: "row" }, heading, badge),
    prose(page, task),
    ...content,
  );
}

/** The page has no Go compiler, so it shows the task and says where to do it. */
export function drawGoExercise(exercise: Exercise, page: Page): HTMLElement {
  const { Name, Starter } = exercise.source;
  const hints = new Hints(exercise, page);
  const command = h("code", {}, `chessprolog learn -e ${Name}`);
  return frame(
    exercise,
    page,
    h("span", { class: "badge" }, "Go"),
    h(
      "p",
      { class: "terminal" },
      "This exercise is in Go, and is done in a terminal. ",
      command,
      " writes its files and checks your answer. For a teacher's own course, add --course and its folder.",
    ),
    h(
      "details",
      {},
      h("summary", {}, `The starter, ${exercise.file}`),
      h("pre", { class: "listing", tabindex: 0 }, Starter),
    ),
    h("div", { class: "row try" }, hints.button),
    hints.element,
  );
}

export class ExerciseView {
  readonly element: HTMLElement;
  private readonly name: string;
  private readonly view: EditorView;
  private readonly hints: Hints;
  private readonly badge = h("span", { class: "badge" });
  private readonly runs = h("div", { class: "runs" });
  private readonly verdict = h("div", { class: "verdict", role: "status" });
  private readonly earlierButton = button("Earlier answers", () => this.showEarlier(), { class: "quiet" });
  private run?: Run;
  /** The latest check: the text that it was of, and what it said. */
  private checked?: { text: string; passes: boolean; result: HTMLElement };

  constructor(
    private readonly exercise: Exercise,
    private readonly page: Page,
  ) {
    const { file, source } = exercise;
    this.name = source.Name;
    this.hints = new Hints(exercise, page);
    const checkKey = () => {
      void this.check();
      return true;
    };
    const editor = codeEditor(
      file,
      () => this.program,
      (text) => page.progress.set("answer", this.name, text),
    );
    this.view = new EditorView({
      doc: this.text,
      extensions: [keymap.of([{ key: "Mod-Enter", run: checkKey }]), editor],
    });

    const ask = () => {
      const goal = box.take();
      if (goal) this.ask({ mode: "ask", goal, count: 1 });
    };
    const box = new QueryBox(`A query on ${file}`, () => this.program.files, ask);
    const toPlayground = () => page.open(source.Title, { files: this.filesInUse, open: file, query: box.text });
    this.element = frame(
      exercise,
      page,
      this.badge,
      h("div", { class: "code" }, this.view.dom),
      h("div", { class: "row try" }, box.element, button("Ask", ask)),
      this.runs,
      h(
        "div",
        { class: "row" },
        button("Check", () => this.check(), { class: "primary", title: "Run the tests (Ctrl+Enter)" }),
        this.hints.button,
        h("span", { class: "grow" }),
        this.earlierButton,
        button("Copy to the playground", toPlayground, {
          class: "quiet",
          title: "For why, the debugger and the board",
        }),
        singleClickButton("Start over", () => this.startOver(), { class: "quiet" }),
      ),
      this.verdict,
      this.hints.element,
    );
    this.refresh();
  }

  /** Shows what the store has, and says which results are about another text. */
  refresh(): void {
    const { text, checked } = this;
    const passed = this.page.progress.get("passed", this.name);
    setText(this.view, text);
    this.badge.hidden = passed === undefined;
    const isRefuted = checked?.text === text && !checked.passes; // the tests may have changed since it passed
    this.badge.textContent = passed === text && !isRefuted ? "Passed" : "Passed earlier";
    this.earlierButton.hidden = this.earlier.length === 0;
    this.hints.refresh();
    this.run?.checkAge();
    if (!checked) return;
    const isOld = checked.text !== text;
    if (isOld === this.verdict.classList.contains("is-old")) return;
    this.verdict.classList.toggle("is-old", isOld);
    const notice = h("p", { class: "old" }, "The answer has changed since it was checked. Press Check again.");
    // What was wrong is still worth reading while it is mended. Praise is not.
    replace(this.verdict, isOld && notice, !(isOld && checked.passes) && checked.result);
  }

  destroy(): void {
    this.view.destroy();
  }

  private get text(): string {
    return this.page.progress.get("answer", this.name) ?? this.exercise.source.Starter;
  }

  private get program(): Program {
    const { file, bare } = this.exercise;
    return { files: { ...Object.fromEntries(this.handOuts), [file]: this.text }, load: [file], session: "", bare };
  }

  /** The answer, the programs that it loads, and the data that it may read. */
  private get filesInUse(): Files {
    const { files } = this.program;
    const loaded = loadedWith(this.exercise.file, files);
    return Object.fromEntries(Object.entries(files).filter(([name]) => loaded.includes(name) || !isProlog(name)));
  }

  private get handOuts(): [name: string, text: string][] {
    return Object.entries(this.page.lesson?.files ?? {}).filter(([name]) => this.exercise.handOuts.includes(name));
  }

  private get setting(): Setting {
    const { program, text } = this;
    const jump = (file: string, position: Position) => {
      if (file !== this.exercise.file) {
        const files = { ...this.filesInUse, [file]: program.files[file] ?? "" };
        this.page.open(this.exercise.source.Title, { files, open: file, query: "" }, position);
        return;
      }
      const place = placeNow(program, file, position, this.text);
      if (place) jumpTo(this.view, place);
    };
    return { program, jump, isOld: () => this.text !== text, again: (question) => this.ask(question) };
  }

  private ask(question: Question): void {
    const run = new Run(this.setting, question);
    this.run = run;
    replace(this.runs, run.element);
    void run.settled.then(() => reveal(run.element));
  }

  /** The answers that can be brought back: the last one that passed, and those that were started over or replaced. */
  private get earlier(): { caption: string; text: string; bringBack: () => void }[] {
    const { progress } = this.page;
    const passed = progress.get("passed", this.name);
    const all = progress.earlierAnswers(this.name).map((item) => ({
      caption: `Put aside on ${whenDeleted(item)}`,
      text: item.text,
      bringBack: () => void restore(item),
    }));
    if (passed !== undefined) {
      const bringBack = () => void progress.replaceAnswer(this.name, passed);
      all.unshift({ caption: "The last answer that passed", text: passed, bringBack });
    }
    return all.filter(({ text }, i) => text !== this.text && (i === 0 || text !== passed));
  }

  private showEarlier(): void {
    const entries = this.earlier.map(({ caption, text, bringBack }) => {
      const take = () => {
        close();
        bringBack();
        this.view.focus();
      };
      const head = h("div", { class: "row" }, h("h3", { class: "grow" }, caption), singleClickButton("Restore", take));
      return h("div", {}, head, h("pre", { class: "listing", tabindex: 0 }, highlight(text)));
    });
    const close = dialog("Earlier answers", h("p", {}, "The answer that you have now is kept too."), ...entries);
  }

  private startOver(): void {
    const { file, source } = this.exercise;
    if (this.text === source.Starter) return;
    const kept = this.page.progress.replaceAnswer(this.name, undefined);
    this.checked = undefined;
    replace(this.verdict);
    if (!kept) return;
    const undo = button("Undo", () => void restore(kept));
    notify(`${file} is the starter again. Yours is under "Earlier answers".`, undo);
  }

  private async check(): Promise<void> {
    const { source } = this.exercise;
    const { setting, text } = this;
    runner.stopAll();
    unmark(this.view);
    const stop = button("Stop", () => runner.stopAll());
    const checking = h("div", { class: "row" }, h("span", { class: "note" }, "Checking…"), stop);
    this.checked = undefined;
    this.verdict.classList.remove("is-old");
    replace(this.verdict, checking);
    reveal(checking);
    const exercise = { ...source, HandOuts: this.handOuts.map(([Name, Text]) => ({ Name, Text })) };
    const { value, ending } = await runner.call<Verdict>({ op: "exercise", text, exercise }, seconds);
    if (value?.Passed) this.page.progress.set("passed", this.name, text);
    if (!checking.isConnected) return; // a later check has taken its place

    const content = value
      ? drawVerdict(setting, value)
      : [diagnostic(setting, describe({ ...ending, restarted: false }, seconds))];
    this.checked = { text, passes: value?.Passed ?? false, result: h("div", { class: "result" }, ...content) };
    replace(this.verdict, this.checked.result);
    if (value?.FaultyLine && !setting.isOld()) markFrom(this.view, value.FaultyLine);
    this.refresh();
    reveal(this.verdict);
  }
}
