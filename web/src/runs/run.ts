// One query and all that comes of it: output, answers, a tree or a recording, and how it ended.
import { drawBoard } from "../board/picture";
import { button, count, h, messageOf, notify, replace, type Child } from "../dom";
import { highlight } from "../editor/language";
import { describe, runner, type Ending, type Job } from "../engine/engine";
import type { Branch, Mode, Picture, Progress, Reel } from "../engine/protocol";
import { readText, save } from "../work/disk";
import { diagnostic, withLinks, type Setting } from "./setting";
import { Stepper } from "./stepper";
import { drawTree } from "./tree";

/** "All" pauses after so many answers, since there may be no end to them. */
export const manyAnswers = 1000;
const defaultSeconds = 10;
/** A page slows down long before it holds a megabyte of lines, or a million pieces. */
const [shownLines, shownCharacters, shownAnswerText, shownPieces] = [2000, 100_000, 2_000_000, 20_000];

const titles: Record<Mode, string> = { ask: "?-", why: "why", tree: "tree", sld: "sld", record: "debug" };

export class Run {
  readonly element: HTMLElement;
  /** Resolves when the run first pauses or ends. */
  readonly settled: Promise<void>;
  private settle: () => void = () => undefined;

  private readonly body = h("div", { class: "run-body" });
  private readonly foot = h("div", { class: "run-foot" });
  private readonly bottom = h("div");
  private readonly status = h("span", { role: "status" });
  private readonly stepper: Stepper;
  private readonly job: Job<Reel | Branch[]>;
  private state: "running" | "paused" | "input" | "ended" = "running";
  private output = "";
  private shown = { lines: 0, characters: 0, answerText: 0, pieces: 0 };
  private answers = 0;
  private open = true; // there may be another answer
  private following = false; // the user has asked for what comes next, and should see it
  private nextBoard?: Picture;

  constructor(
    private readonly setting: Setting,
    private readonly mode: Mode,
    private readonly goal: string,
    private readonly wanted = 1,
    private readonly seconds = defaultSeconds,
  ) {
    const head = h("div", { class: "run-head" }, h("span", { class: "prompt" }, titles[mode]), h("code", {}, highlight(goal)));
    this.element = h("article", { class: "run", tabindex: -1 }, head, this.body, this.foot, this.bottom);
    this.foot.append(this.status);
    this.stepper = new Stepper(setting, this.body);
    this.settled = new Promise((resolve) => (this.settle = resolve));
    this.element.addEventListener("keydown", (event) => {
      if (event.key === ";" && !(event.target instanceof HTMLInputElement)) this.more(1);
    });
    runner.stopAll();
    this.job = runner.run({ op: mode, text: goal, count: wanted, ...setting.program }, seconds, (event) => this.hear(event));
    this.running();
    void this.job.ended.then((ending) => this.end(ending));
  }

  more(answers: number): void {
    if (this.state !== "paused") return;
    this.following = true;
    this.job.resume({ op: "more", count: answers });
    this.running();
  }

  /** Sets the foot's words and buttons. If the focus was there, it stays there. */
  private setFoot(state: typeof this.state, words: string, ...controls: Child[]): void {
    const focused = this.foot.contains(document.activeElement) || document.activeElement === this.element;
    this.element.dataset.state = this.state = state;
    this.status.textContent = words;
    while (this.status.nextSibling) this.status.nextSibling.remove();
    this.foot.append(...controls.filter((control) => control instanceof Node));
    if (focused) ((state === "paused" && this.foot.querySelector("button")) || this.element).focus({ preventScroll: true });
    if (state === "input" || (this.following && state !== "running")) {
      this.body.scrollTop = this.body.scrollHeight;
      this.bottom.scrollIntoView({ block: "nearest" });
      this.following = state === "input";
    }
  }

  private stopButton(): HTMLElement {
    return button("Stop", () => this.job.stop(), { title: "Stop (Esc)" });
  }

  private running(): void {
    this.setFoot("running", this.mode === "record" ? "Recording…" : "Running…", this.stopButton());
  }

  private hear(event: Progress<Reel | Branch[]>): void {
    switch (event.type) {
      case "output":
      case "message":
        this.print(event.type, event.text);
        break;
      case "answer":
        this.open = event.more ?? false;
        this.answer(event.equations ?? [], event.boards ?? []);
        break;
      case "result":
        if (Array.isArray(event.value)) this.body.append(drawTree(this.setting, event.value, this.mode !== "why"));
        else this.stepper.add(event.value);
        break;
      case "paused": {
        const next = button("Next", () => this.more(1), { class: "primary", title: "The next answer (Ctrl+;)" });
        const all = button("All", () => this.more(manyAnswers), { title: `The rest, up to ${manyAnswers} answers` });
        this.setFoot("paused", `${count(this.answers, "answer")} so far.`, next, all, this.stopButton());
        this.settle();
        break;
      }
      case "input":
        this.askForInput();
    }
  }

  private print(kind: "output" | "message" | "typed", text: string): void {
    const { shown } = this;
    const room = shown.lines < shownLines && shown.characters < shownCharacters;
    this.output += text;
    if (!room) return;
    const lines = text.slice(0, shownCharacters - shown.characters).split("\n", shownLines - shown.lines + 1);
    shown.lines += lines.length - 1;
    shown.characters += text.length;
    const last = this.body.lastElementChild;
    const style = kind === "message" ? "diagnostic" : "output";
    const block = last?.classList.contains(style) ? last : this.body.appendChild(h("pre", { class: style, tabindex: 0 }));
    block.append(kind === "typed" ? h("kbd", {}, text) : withLinks(this.setting, lines.join("\n")));
    if (kind === "message" && /\berror: /.test(text)) block.classList.add("error");
    if (shown.lines >= shownLines || shown.characters >= shownCharacters) {
      const all = button("Save all the output", () => save("output.txt", this.output), { class: "link" });
      this.body.append(h("p", { class: "note" }, "The rest is too long to show. ", all));
    }
  }

  private answer(equations: string[], boards: Picture[]): void {
    this.answers++;
    if ((this.shown.answerText += equations.join().length) > shownAnswerText) {
      this.job.stop("flooded");
      return;
    }
    const plain = this.shown.answerText > shownCharacters; // colours cost an element for each token
    const lines = equations.map((equation) => h("code", { class: "line" }, plain ? equation : highlight(equation)));
    const text = h("div", { class: "bindings" }, ...(lines.length ? lines : [h("code", { class: "true" }, "true")]));
    const pictures = boards.length > 0 && h("div", { class: "pictures" }, ...boards.map((picture) => this.thumbnail(picture)));
    this.body.append(h("div", { class: "answer" }, text, pictures));
    // Of many answers in one frame, only the last needs the large board.
    if (boards.length && !this.nextBoard) {
      requestAnimationFrame(() => {
        if (this.nextBoard) this.setting.board?.(this.nextBoard);
        this.nextBoard = undefined;
      });
    }
    this.nextBoard = boards.at(-1) ?? this.nextBoard;
  }

  private thumbnail(picture: Picture): HTMLElement {
    const { board } = this.setting;
    const drawn = (this.shown.pieces += picture.pieces.length + picture.size) < shownPieces;
    const content = drawn || !board ? drawBoard(picture) : "Show the board";
    const element = board ? button(content, () => board(picture), { title: "Show on the large board" }) : h("div", {}, content);
    return h("figure", { class: "thumbnail" }, element, picture.label && h("figcaption", {}, picture.label));
  }

  private askForInput(): void {
    const input = h("input", {
      "aria-label": "Input for the program",
      placeholder: "A term and a full stop, or a line",
      autocapitalize: "off",
    });
    const send = (text: string) => {
      this.print("typed", text);
      this.job.resume({ op: "input", text });
      this.running();
    };
    const form = h("form", { class: "row input" }, input, h("button", { class: "primary" }, "Send"));
    form.append(
      button("End of input", () => send("")),
      this.stopButton(),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      send(`${input.value}\n`);
    });
    this.setFoot("input", "The program is waiting for input.", form);
    input.focus();
  }

  private end(ending: Ending): void {
    const waiting = this.state === "paused";
    const { kind, text = "", written = {} } = ending;
    let words = describe(ending, this.seconds);
    if (kind === "error") {
      this.body.append(diagnostic(this.setting, text));
      words = "Ended with an error.";
    } else if (this.mode === "ask" && kind === "done") {
      if (this.answers === 0) this.body.append(h("div", { class: "answer" }, h("code", { class: "false" }, "false")));
      words = this.answers === 0 ? "No answers." : `${count(this.answers, "answer")}${this.open ? ", and no more" : ""}.`;
    } else if (waiting && kind === "stopped" && !ending.restarted) {
      words = `Stopped after ${count(this.answers, "answer")}.`;
    }
    const steps = count(this.stepper.steps.length, "step");
    if (this.stepper.full) words = `The recording ends after ${steps}, which is its limit.`;
    else if (this.mode === "record" && kind === "timeout" && !ending.restarted)
      words = `Stopped after ${this.seconds} seconds and ${steps}.`;
    for (const [name, data] of Object.entries(written).slice(0, 20)) this.offerFile(name, data);
    const again = () => this.element.replaceWith(new Run(this.setting, this.mode, this.goal, this.wanted, Infinity).element);
    this.element.dataset.ending = kind;
    this.setFoot("ended", words, kind === "timeout" && button("Run with no time limit", again));
    this.settle();
  }

  /** A program writes only to the worker's memory, so the user's files change only if the user says so. */
  private offerFile(name: string, data: Uint8Array<ArrayBuffer>): void {
    const { addFile } = this.setting;
    const add = () =>
      readText(new Blob([data]), name).then(
        (text) => addFile?.(name, text),
        (error: unknown) => notify(messageOf(error)),
      );
    const row = h("div", { class: "written" });
    // As an image, an SVG runs no script and loads nothing.
    const image =
      name.endsWith(".svg") && h("img", { src: URL.createObjectURL(new Blob([data], { type: "image/svg+xml" })), alt: name });
    const actions = [
      button("Save", () => save(name, data), { class: "quiet" }),
      addFile && button("Add to my files", add, { class: "quiet" }),
    ];
    replace(row, h("div", { class: "row" }, h("span", { class: "note" }, `The program wrote ${name}.`), ...actions), image);
    this.body.append(row);
  }
}
