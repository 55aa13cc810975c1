// The large board: it shows the latest answer, step or game, and the moves of the piece that is clicked.
import { button, byId, count, h, messageOf, replace, svg, type Child } from "../dom";
import { ownTopics } from "../editor/help";
import type { Picture, Piece, Program } from "../engine/protocol";
import { moveGoal, play, refusal, targets, type Rule } from "./moves";
import { changes, corner, drawBoard, pieceName, same, squareName, squareOf, tint, type Square } from "./picture";

export interface Surroundings {
  program: () => Program;
  /** Runs why/1 on a goal. */
  why: (goal: string) => void;
  /** Shows an engine's message, with links to its places. */
  message: (text: string) => HTMLElement;
}

/** The piece that is picked. expected holds movable/4's squares, to compare with the user's own. */
interface Selection {
  piece: Piece;
  rule: Rule;
  allowed: Square[];
  expected: Square[];
}

const arrows: Record<string, Square> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const has = (squares: Square[], square: Square) => squares.some((other) => same(other, square));
const ruleName = (rule: Rule) =>
  rule.kind === "own" ? `your ${rule.name}/4` : rule.kind === "legal" ? "legal_move/2" : "movable/4";

function startingBoard(): Picture {
  const pieces = Array.from("rnbqkbnr").flatMap((kind, i): Piece[] => [
    [`b${kind}`, 1, i + 1],
    ["bp", 2, i + 1],
    ["wp", 7, i + 1],
    [`w${kind}`, 8, i + 1],
  ]);
  return { size: 8, pieces, position: '"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"' };
}

export class BoardPanel {
  private readonly frame = byId("board");
  private readonly size = byId("board-size") as HTMLInputElement;
  private readonly rules = byId("board-rule") as HTMLSelectElement;
  private readonly zoom = byId("board-zoom") as HTMLInputElement;
  private picture = startingBoard();
  private before?: Piece[];
  private selection?: Selection;
  private cursor: Square = [1, 1];
  private refused?: Square;
  /** Counts what has happened, so that a reply that comes too late is dropped. */
  private turn = 0;

  constructor(private readonly page: Surroundings) {
    this.frame.addEventListener("click", (event) => {
      const box = this.frame.firstElementChild?.getBoundingClientRect();
      if (!box || event.target === this.frame) return;
      const index = (offset: number) => this.clamp(Math.ceil((offset / box.width) * this.picture.size));
      void this.choose([index(event.clientY - box.top), index(event.clientX - box.left)]);
    });
    this.frame.addEventListener("keydown", (event) => this.press(event));
    this.zoom.addEventListener("change", () => this.draw());
    this.size.addEventListener("change", () => {
      const reach = this.picture.pieces.reduce((most, [, row, column]) => Math.max(most, row, column), 1);
      this.show({
        size: Math.min(1000, Math.max(reach, Math.round(this.size.valueAsNumber) || 8)),
        pieces: this.picture.pieces,
      });
    });
    for (const type of ["focus", "pointerdown"]) this.rules.addEventListener(type, () => this.listRules());
    this.rules.addEventListener("change", () => {
      const piece = this.selection?.piece;
      this.selection = undefined;
      if (piece) void this.choose(squareOf(piece));
    });
    this.show(this.picture);
  }

  /** Shows a board, and tints what has changed since before. */
  show(picture: Picture, before?: Piece[]): void {
    this.turn++;
    [this.picture, this.before, this.selection, this.refused] = [picture, before, undefined, undefined];
    this.cursor = [this.clamp(this.cursor[0]), this.clamp(this.cursor[1])];
    this.size.value = String(picture.size);
    byId("board-zoom-label").hidden = picture.size <= 16;
    this.listRules();
    this.say("Click a piece to see its moves.");
    this.draw();
  }

  /** Offers the library's rules, and each of the user's predicates that has four arguments. */
  listRules(): void {
    const own = ownTopics(this.page.program().files).filter((topic) => topic.arity === 4);
    const choices = new Map([
      ["movable", "movable/4"],
      ...own.map(({ name }): [string, string] => [`own ${name}`, `your ${name}/4`]),
    ]);
    if (this.picture.position) choices.set("legal", "legal_move/2");
    if (String([...choices.keys()]) === String([...this.rules.options].map((option) => option.value))) return;
    const chosen = this.rules.value;
    replace(this.rules, ...[...choices].map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
  }

  private get rule(): Rule {
    const { value } = this.rules;
    if (value.startsWith("own ")) return { kind: "own", name: value.slice("own ".length), program: this.page.program() };
    return { kind: value === "legal" ? "legal" : "movable" };
  }

  private clamp(n: number): number {
    return Math.max(1, Math.min(this.picture.size, n));
  }

  private pieceOn(square: Square): Piece | undefined {
    return this.picture.pieces.find((piece) => same(squareOf(piece), square));
  }

  private name(square: Square): string {
    return squareName(this.picture.size, square);
  }

  private say(...words: Child[]): void {
    replace(byId("board-status"), ...words);
  }

  private press(event: KeyboardEvent): void {
    const step = arrows[event.key];
    if (step) {
      this.cursor = [this.clamp(this.cursor[0] + step[0]), this.clamp(this.cursor[1] + step[1])];
      const piece = this.pieceOn(this.cursor);
      byId("board-cursor").textContent = `${this.name(this.cursor)}, ${piece ? pieceName(piece[0]) : "empty"}`;
      this.draw();
      this.frame.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === "Enter" || event.key === " ") void this.choose(this.cursor);
    else return;
    event.preventDefault();
  }

  private async choose(square: Square): Promise<void> {
    const turn = ++this.turn;
    const { selection } = this;
    const piece = this.pieceOn(square);
    [this.cursor, this.refused] = [square, undefined];
    try {
      let finish: () => void;
      if (selection && same(squareOf(selection.piece), square)) finish = () => this.show(this.picture);
      else if (selection) finish = await this.tryMove(selection, square, piece);
      else if (piece) finish = await this.pick(piece);
      else finish = () => this.say(`There is no piece on ${this.name(square)}.`);
      if (turn === this.turn) finish();
    } catch (error) {
      if (turn !== this.turn) return;
      this.selection = undefined;
      this.say(this.page.message(messageOf(error)));
    }
    this.draw();
  }

  /** Finds a piece's moves, and returns what shows them. */
  private async pick(piece: Piece, preface: Child[] = []): Promise<() => void> {
    const { rule, picture } = this;
    const from = squareOf(piece);
    if (rule.kind === "own") this.say(`Asking ${ruleName(rule)}…`);
    const allowed = await targets(rule, picture, from);
    const expected = rule.kind === "own" ? await targets({ kind: "movable" }, picture, from) : allowed;
    const list = (squares: Square[]) =>
      squares
        .slice(0, 30)
        .map((to) => this.name(to))
        .join(", ") + (squares.length > 30 ? ", …" : "");
    const [extra, missing] = [allowed.filter((to) => !has(expected, to)), expected.filter((to) => !has(allowed, to))];
    return () => {
      this.selection = { piece, rule, allowed, expected };
      this.say(
        ...preface,
        `By ${ruleName(rule)}, the ${pieceName(piece[0])} on ${this.name(from)} has ${count(allowed.length, "move")}`,
        allowed.length ? `: ${list(allowed)}. ` : ". ",
        extra.length > 0 && `movable/4 refuses ${list(extra)}. `,
        missing.length > 0 && `movable/4 also allows ${list(missing)}. `,
        "Click a square to move there, or to see why not.",
      );
    };
  }

  /** Plays a move or finds why it is refused, and returns what shows that. */
  private async tryMove({ piece, rule, allowed, expected }: Selection, to: Square, occupant?: Piece): Promise<() => void> {
    const { picture } = this;
    const from = squareOf(piece);
    const move = `${this.name(from)} to ${this.name(to)}`;
    if (has(allowed, to) && has(expected, to)) {
      const next = await play(picture, from, to, rule.kind === "legal");
      return () => {
        this.show(next, picture.pieces);
        this.say(`The ${pieceName(piece[0])} has moved from ${move}.`);
      };
    }
    const reason = await refusal(picture, from, to, rule.kind === "legal");
    let words = `Not ${move}: ${reason?.replace(/^illegal move .*?: /, "") ?? `${ruleName(rule)} fails`}. `;
    if (has(allowed, to))
      words = `By ${ruleName(rule)}, ${move} is a move, but movable/4 refuses it: ${reason ?? "it fails"}. `;
    else if (has(expected, to)) words = `Not ${move}: ${ruleName(rule)} fails, although movable/4 allows it. `;
    const why =
      rule.kind === "own" && button("Why?", () => this.page.why(moveGoal(rule.name, picture, from, to)), { class: "link" });
    const said = h("p", { class: "refusal" }, words, why);
    if (occupant && !has(allowed, to) && !has(expected, to)) return this.pick(occupant, [said]);
    return () => {
      this.refused = to;
      this.say(said);
    };
  }

  private draw(): void {
    const { picture, selection } = this;
    const under = changes(this.before ?? picture.pieces, picture.pieces);
    if (selection) under.push(tint(squareOf(selection.piece), "picked"));
    if (this.refused) under.push(tint(this.refused, "refused"));
    const board = drawBoard(picture, under, true);
    const spot = (square: Square, style: string) => {
      const { x, y } = corner(square);
      const ring = style === "missing" || this.pieceOn(square);
      board.append(svg("circle", { cx: x + 50, cy: y + 50, r: ring ? 42 : 16, class: `${style}${ring ? " ring" : ""}` }));
    };
    const [allowed, expected] = [new Set(selection?.allowed.map(String)), new Set(selection?.expected.map(String))];
    for (const to of selection?.allowed ?? []) spot(to, expected.has(String(to)) ? "target" : "extra");
    for (const to of selection?.expected ?? []) if (!allowed.has(String(to))) spot(to, "missing");
    board.append(tint(this.cursor, "cursor"));
    const zoomed = this.zoom.checked && picture.size > 16;
    if (zoomed) board.style.width = `${picture.size * 2}rem`;
    this.frame.classList.toggle("zoomed", zoomed);
    const { scrollLeft, scrollTop } = this.frame;
    replace(this.frame, board);
    this.frame.scrollTo(scrollLeft, scrollTop);
  }
}
