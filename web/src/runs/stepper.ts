// Goes forward and backward through a recorded run.
import { changes, drawBoard } from "../board/picture";
import { button, h, replace, Transport } from "../dom";
import { highlight } from "../editor/language";
import type { Picture, Reel, Step } from "../engine/protocol";
import { placeLink, type Setting } from "./setting";

const meanings: Record<string, string> = {
  Call: "Prolog tries this goal.",
  Match: "The head of this clause matches.",
  Exit: "The goal succeeds.",
  Redo: "Prolog backtracks into this goal, for another way.",
  Fail: "The goal has no more answers.",
  Cut: "The cut drops the choices made since this clause was entered.",
  Exception: "An exception leaves this goal.",
  Answer: "The query has an answer.",
};

export class Stepper {
  readonly steps: Step[] = [];
  private readonly boards: Picture[] = [];
  private size = 8;
  /** The recording ended at its limit. */
  full = false;

  private readonly transport = new Transport("step", () => this.show());
  private readonly now = h("div", { class: "step", role: "status" });
  private readonly tally = h("span");
  private readonly details = h("div", { class: "step-details" });
  private readonly player = button("Play", () => this.play(this.timer === undefined));
  private readonly boardButtons = [
    button("‹ Board", () => this.seekBoard(-1), {
      "aria-label": "Previous board",
      title: "Back to when the board was different",
    }),
    button("Board ›", () => this.seekBoard(1), { "aria-label": "Next board", title: "On to where the board changes" }),
  ];
  private timer?: ReturnType<typeof setInterval>;

  constructor(
    private readonly setting: Setting,
    private readonly parent: HTMLElement,
  ) {}

  /** Takes the next part of the recording. The first part opens the stepper, while the rest is being recorded. */
  add({ steps, boards = [], size, full = false }: Reel): void {
    const first = this.steps.length === 0 && steps.length > 0;
    this.steps.push(...steps);
    this.boards.push(...boards);
    [this.size, this.full] = [size, full];
    this.transport.length = this.steps.length;
    for (const control of this.boardButtons) control.hidden = this.boards.length === 0;
    if (first) this.open();
    else if (this.steps.length) this.tally.textContent = this.steps.length.toLocaleString("en");
  }

  private open(): void {
    const answer = button("Answer ›", () => this.seek(1, (step) => step.port === "Answer"), { "aria-label": "Next answer" });
    const skip = button("Skip", () => this.skip(), { title: "Go to where this goal succeeds or fails" });
    const controls = h("div", { class: "row" }, this.player, skip, ...this.boardButtons, answer);
    const stepper = h("div", { class: "stepper" }, this.transport.element, controls, this.now, this.details);
    const pause = ({ target }: Event) => {
      if (target !== this.player) this.play(false);
    };
    for (const type of ["click", "input"]) stepper.addEventListener(type, pause, true);
    this.parent.prepend(stepper);
    this.transport.go(0);
    if (document.activeElement instanceof HTMLButtonElement) this.transport.focus(); // unless the user has gone on to type
  }

  /** Plays on from board to board, or step by step if there are none. */
  private play(on: boolean): void {
    clearInterval(this.timer);
    this.player.textContent = on ? "Pause" : "Play";
    const atEnd = () => this.transport.index === this.steps.length - 1;
    if (on && atEnd()) this.transport.go(0);
    const advance = () => {
      if (this.boards.length) this.seekBoard(1);
      else this.transport.go(this.transport.index + 1);
      if (atEnd() || !this.now.checkVisibility()) this.play(false);
    };
    this.timer = on ? setInterval(advance, 600) : undefined;
  }

  /** Goes to the next step in a direction that fits, or else to the end. */
  private seek(direction: number, fits: (step: Step) => boolean): void {
    let index = this.transport.index + direction;
    for (let step; (step = this.steps[index]) && !fits(step);) index += direction;
    this.transport.go(index);
  }

  private seekBoard(direction: number): void {
    const board = this.steps[this.transport.index]?.board;
    this.seek(direction, (step) => step.board !== board);
  }

  private skip(): void {
    const { depth = 0, port = "" } = this.steps[this.transport.index] ?? {};
    const inside = ["Call", "Match", "Redo"].includes(port);
    this.seek(1, (step) => !inside || (step.depth <= depth && !["Match", "Redo"].includes(step.port)));
  }

  /** The goals that are waiting for this one, innermost first, as they were when they were called. */
  private callers(step: Step): string[] {
    const goals = [];
    for (let caller = this.steps[step.caller]; caller && goals.length < 8; caller = this.steps[caller.caller])
      goals.push(caller.goal);
    return goals;
  }

  private show(): void {
    const { index } = this.transport;
    const step = this.steps[index];
    if (!step) return;
    const { port, goal, file, clause, site, bindings = [] } = step;
    const position = site[0] ? site : clause;
    this.tally.textContent = this.steps.length.toLocaleString("en");
    replace(
      this.now,
      h(
        "div",
        { class: "note" },
        `Step ${(index + 1).toLocaleString("en")} of `,
        this.tally,
        `. ${meanings[port] ?? ""} `,
        file && placeLink(this.setting, file, position, `${file}:${position[0]}`),
      ),
      h(
        "div",
        { class: "goal" },
        h("span", { class: `port port-${port.toLowerCase()}` }, port),
        h("code", {}, highlight(goal)),
      ),
    );
    const section = (title: string, lines: string[]) =>
      lines.length > 0 &&
      h(
        "div",
        {},
        h("div", { class: "caption" }, title),
        ...lines.map((line) => h("code", { class: "line" }, highlight(line))),
      );
    const picture = { pieces: [], ...this.boards[step.board], size: this.size };
    const before = this.boards[this.steps[index - 1]?.board ?? -1]?.pieces ?? [];
    replace(
      this.details,
      this.boards.length > 0 && h("div", { class: "step-board" }, drawBoard(picture, changes(before, picture.pieces))),
      section("Bindings", bindings),
      section("Called from", this.callers(step)),
    );
    if (this.boards.length) this.setting.board?.(picture, before);
    this.setting.mark?.(step);
  }
}
