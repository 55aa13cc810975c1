// The steps of a run, and the board at each: its pieces, or the queens of a variable that the user has chosen.
import { isSolution, placeQueens, readColumns } from "../board/queens";
import type { Picture, Reel, Step } from "../engine/protocol";

/** Gives a variable's value at a step, as text. */
function valueOf(name: string, { lists = [], bindings = [] }: Step): string | undefined {
  const start = `${name} = `;
  return [...lists, ...bindings].find((binding) => binding.startsWith(start))?.slice(start.length);
}

export class Recording {
  readonly steps: Step[] = [];
  /** The variables that hold a list of columns at some step. */
  readonly lists = new Set<string>();
  /** A variable of the query whose answer solves the puzzle of the queens. */
  solved?: string;

  private readonly boards: Picture[] = [];
  private size = 8;
  private sizes: number[] = [];
  /** The chosen variable, its value at each step, and the board that all those values need. */
  private queens?: { name: string; values: string[]; reach: number };
  /** Its value in the clause that each call is running, by the index of the call. */
  private readonly inClause = new Map<number, string>();

  add({ steps, boards = [], size, sizes = [] }: Reel): void {
    this.steps.push(...steps);
    this.boards.push(...boards);
    [this.size, this.sizes] = [size, sizes];
    for (const { port, lists = [], bindings = [] } of steps) {
      for (const binding of [...lists, ...bindings]) {
        const [name = "", value = ""] = binding.split(" = ");
        const list = readColumns(value);
        if (list?.columns.some(Boolean)) this.lists.add(name);
        if (port === "Answer" && list && isSolution(list.columns)) this.solved ??= name;
      }
    }
    this.followQueens();
  }

  get hasPieces(): boolean {
    return this.boards.length > 0;
  }

  get hasBoards(): boolean {
    return this.hasPieces || this.queens !== undefined;
  }

  /** Chooses the variable to draw as queens, or with "" none. */
  drawAsQueens(name: string): void {
    this.queens = name ? { name, values: [], reach: 1 } : undefined;
    this.followQueens();
  }

  /** This is the same for two steps that have the same board. */
  boardKey(index: number): string | number | undefined {
    return this.queens ? this.queens.values[index] : this.steps[index]?.board;
  }

  boardAt(index: number): Picture {
    if (!this.queens) {
      const board = this.boards[this.steps[index]?.board ?? -1];
      return board?.size ? board : { pieces: [], ...board, size: this.size };
    }
    const { values, reach } = this.queens;
    const size = this.sizes.find((n) => n >= reach) ?? reach;
    const list = readColumns(values[index] ?? "");
    return { size, pieces: list ? placeQueens(list, size) : [] };
  }

  /** Where the running clause has no such variable, the value is that of its caller. */
  private followQueens(): void {
    const { queens } = this;
    if (!queens) return;
    for (const step of this.steps.slice(queens.values.length)) {
      const list = readColumns(valueOf(queens.name, step) ?? "");
      const own = list && `[${list.columns.map((column) => column || "_").join()}${list.isOpen ? "|_" : ""}]`;
      // These two ports show the bindings of the goal's own clause, and the others those of the clause around it.
      const isInside = step.port === "Match" || step.port === "Exit";
      const around = isInside ? this.inClause.get(step.caller) : undefined;
      const value = own ?? around ?? queens.values[step.caller] ?? "[]";
      if (!isInside) this.inClause.set(step.caller, value);
      queens.values.push(value);
      if (list) queens.reach = Math.max(queens.reach, list.columns.length, ...list.columns);
    }
  }
}
