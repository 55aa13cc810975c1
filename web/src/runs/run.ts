// One query, from its start to how it ended. Its body is a transcript, a tree or a recording.
import { button, count, h, type Child } from "../dom";
import { highlight } from "../editor/language";
import { describe, runner, type Ending, type Job } from "../engine/engine";
import type { Branch, Mode, Progress, Reel } from "../engine/protocol";
import { Input } from "./input";
import { diagnostic, type Question, type Setting } from "./setting";
import { Stepper } from "./stepper";
import { Transcript } from "./transcript";
import { drawTree } from "./tree";

/** "All" pauses after so many answers, since there may be no end to them. */
export const manyAnswers = 1000;
const seconds = 10;

const titles: Record<Mode, string> = { ask: "?-", why: "why", tree: "tree", sld: "sld", record: "debug" };

type State = "running" | "paused" | "input" | "ended";

export class Run {
  /** The engine has one query at a time, so only this run can have more answers, or use the board unasked. */
  private static latest?: Run;

  readonly element: HTMLElement;
  /** Resolves when the run first pauses or ends. */
  readonly settled: Promise<void>;
  private settle: () => void = () => undefined;

  private readonly transcript: Transcript;
  private readonly stepper: Stepper;
  private readonly input = new Input((text) => this.send(text));
  private readonly age: HTMLElement;
  private readonly foot = h("div", { class: "run-foot" });
  private readonly bottom = h("div");
  private readonly status = h("span", { role: "status" });
  private readonly job: Job<Reel | Branch[]>;
  private state: State = "running";
  private answers = 0;
  private typedAhead = 0; // how often ; was typed before its answer came
  private open = true; // there may be another answer
  private following = false; // the user has asked for what comes next, and should see it

  constructor(
    private readonly setting: Setting,
    private readonly question: Question,
  ) {
    const { mode, goal, count, unlimited } = question;
    const which = mode === "why" && count > 1 && h("span", { class: "note" }, `answer ${count}`);
    const head = h(
      "div",
      { class: "run-head" },
      h("span", { class: "prompt" }, titles[mode]),
      h("code", {}, highlight(goal)),
      which,
    );
    const again = button("Run again", () => setting.again(question), { class: "link" });
    this.age = h("p", { class: "old", hidden: true }, "The files have changed since this ran. ", again);
    // In a recording the large board belongs to the step, whatever the program has printed by its end.
    this.transcript = new Transcript(mode === "record" ? { ...setting, board: undefined } : setting);
    this.stepper = new Stepper(setting, this.body);
    this.element = h("article", { class: "run", tabindex: -1 }, head, this.age, this.body, this.foot, this.bottom);
    this.foot.append(this.status);
    this.settled = new Promise((resolve) => (this.settle = resolve));

    runner.stopAll();
    Run.latest?.leaveBoard();
    Run.latest = this;
    const request = { op: mode, text: goal, count, ...setting.program };
    this.job = runner.run(request, unlimited ? Infinity : seconds, (event) => this.hear(event));
    this.running();
    void this.job.ended.then((ending) => this.end(ending));
  }

  /** Asks the latest run for its next answer, if it is in sight and may have one. */
  static nextAnswer(): void {
    const run = Run.latest;
    if (!run?.element.offsetParent) return;
    if (run.state === "running") run.typedAhead++;
    else run.more(1);
  }

  /** Adds a remark of the page's own. */
  remark(...words: Child[]): void {
    this.age.after(h("p", { class: "old" }, ...words));
  }

  /** Says whether the files have changed. If so, no more answers come from the program as it was. */
  checkAge(): void {
    this.age.hidden = !this.setting.isOld();
    if (!this.age.hidden && this.state === "paused") this.job.stop();
  }

  /** Ends whatever would change the large board without a click. */
  leaveBoard(): void {
    this.stepper.play(false);
    this.transcript.leaveBoard();
  }

  private get body(): HTMLElement {
    return this.transcript.element;
  }

  private more(answers: number): void {
    if (this.state !== "paused") return;
    this.following = true;
    this.job.resume({ op: "more", count: answers });
    this.running();
  }

  private send(text: string): void {
    this.transcript.print("typed", text);
    this.job.resume({ op: "input", text });
    this.running();
  }

  /** Sets the foot's words and buttons. If the focus was there, it stays there. */
  private setFoot(state: State, words: string, ...controls: Child[]): void {
    const focused = this.foot.contains(document.activeElement) || document.activeElement === this.element;
    this.element.dataset.state = this.state = state;
    this.status.textContent = words;
    while (this.status.nextSibling) this.status.nextSibling.remove();
    this.foot.append(...controls.filter((control) => control instanceof Node));
    if (focused)
      ((state === "paused" && this.foot.querySelector("button")) || this.element).focus({ preventScroll: true });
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
    this.setFoot("running", this.question.mode === "record" ? "Recording…" : "Running…", this.stopButton());
  }

  private hear(event: Progress<Reel | Branch[]>): void {
    switch (event.type) {
      case "output":
      case "message":
        this.transcript.print(event.type, event.text);
        break;
      case "answer":
        this.open = event.more ?? false;
        this.answers++;
        if (!this.transcript.answer(event.equations ?? [], event.boards ?? [])) this.job.stop("flooded");
        break;
      case "result":
        if (Array.isArray(event.value))
          this.body.append(drawTree(this.setting, event.value, this.question.mode !== "why"));
        else this.stepper.add(event.value);
        break;
      case "paused":
        this.pause();
        break;
      case "input": {
        const { words, form, field } = this.input.ask(event.wantsTerm ?? false);
        form.append(this.stopButton());
        this.setFoot("input", words, form);
        field.focus();
      }
    }
    if (Run.latest !== this) this.leaveBoard(); // it has been stopped, and these are its last words
  }

  private pause(): void {
    const next = button("Next", () => this.more(1), { class: "primary", title: "The next answer (;)" });
    const all = button("All", () => this.more(manyAnswers), { title: `The rest, up to ${manyAnswers} answers` });
    this.setFoot("paused", `${count(this.answers, "answer")} so far.`, next, all, this.stopButton());
    this.checkAge();
    this.settle();
    if (this.typedAhead === 0 || this.setting.isOld()) return;
    this.typedAhead--;
    this.more(1);
  }

  private end(ending: Ending): void {
    const { kind, text = "", written = {} } = ending;
    const isAsked = this.question.mode === "ask";
    if (isAsked && kind === "done" && this.answers === 0) {
      this.body.append(h("div", { class: "answer" }, h("code", { class: "false" }, "false")));
    }
    if (text && (kind === "error" || kind === "timeout")) this.body.append(diagnostic(this.setting, text));
    const advice = kind === "error" && this.setting.adviseOn?.(text);
    if (advice) this.remark(advice);
    if (isAsked) this.transcript.close(this.answers > 0);
    if (Run.latest !== this) this.transcript.leaveBoard();
    for (const [name, data] of Object.entries(written).slice(0, 20)) this.transcript.offerFile(name, data);

    const unlimited = () => this.setting.again({ ...this.question, unlimited: true });
    this.element.dataset.ending = kind;
    this.setFoot("ended", this.lastWords(ending), kind === "timeout" && button("Run with no time limit", unlimited));
    this.settle();
  }

  private lastWords(ending: Ending): string {
    const { kind, restarted } = ending;
    const { mode } = this.question;
    const answers = count(this.answers, "answer");
    const steps = count(this.stepper.length, "step");
    if (this.stepper.full) return `The recording ends after ${steps}, which is its limit.`;
    if (restarted) return describe(ending, seconds);
    if (kind === "error") return "Ended with an error.";
    if (kind === "stopped" && this.state === "paused") return `Stopped after ${answers}.`;
    if (kind === "timeout" && mode === "record") return `Stopped after ${seconds} seconds and ${steps}.`;
    if (kind === "done" && mode === "ask") {
      return this.answers === 0 ? "No answers." : `${answers}${this.open ? ", and no more" : ""}.`;
    }
    return describe(ending, seconds);
  }
}
