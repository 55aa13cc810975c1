// The choice of whose rules move the pieces: the library's, or a predicate of the user's.
import { byId, h, replace } from "../dom";
import { ownTopics } from "../editor/help";
import { loadedWith } from "../editor/loads";
import type { Program } from "../engine/protocol";
import type { Rule } from "./moves";

export const ruleName = (rule: Rule) =>
  rule.kind === "own" ? `your ${rule.name}/4` : rule.kind === "legal" ? "legal_move/2" : "movable/4";

export class RuleChooser {
  private readonly select = byId("board-rule") as HTMLSelectElement;
  private own: Rule[] = [];
  private inGame = false;
  /** What the user last chose. It comes back after a moment away, as while a predicate's head is edited. */
  private chosen = "";

  constructor(changed: () => void) {
    this.select.addEventListener("change", () => {
      this.chosen = this.select.value;
      this.draw();
      changed();
    });
  }

  get rule(): Rule {
    const { rules } = this;
    return rules.find((rule) => ruleName(rule) === this.chosen) ?? rules[0] ?? { kind: "movable" };
  }

  /** Offers each predicate of four arguments that the program has. */
  useProgram(program: Program): void {
    const { files, load } = program;
    const loaded = load.flatMap((file) => loadedWith(file, files));
    const topics = ownTopics(Object.fromEntries(loaded.map((file) => [file, files[file] ?? ""])));
    const names = new Set(topics.filter(({ arity }) => arity === 4).map(({ name }) => name));
    this.own = [...names].map((name) => ({ kind: "own", name, program }));
    this.draw();
  }

  /** Offers the full rules, and puts them first, while the pieces stand in a game. */
  useBoard(inGame: boolean): void {
    this.inGame = inGame;
    this.draw();
  }

  /** Goes back to the library's rules that suit the board. A rule of the user's own stays. */
  reset(): void {
    if (this.rule.kind !== "own") this.chosen = "";
  }

  private get rules(): Rule[] {
    const library: Rule[] = this.inGame ? [{ kind: "legal" }, { kind: "movable" }] : [{ kind: "movable" }];
    return [...library, ...this.own];
  }

  private draw(): void {
    const names = this.rules.map(ruleName);
    const listed = [...this.select.options].map((option) => option.value);
    if (String(names) !== String(listed)) replace(this.select, ...names.map((name) => h("option", {}, name)));
    this.select.value = ruleName(this.rule);
    byId("board-legend").hidden = this.rule.kind !== "own";
  }
}
