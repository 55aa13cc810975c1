// Where a picked piece can go, how the user's own rule differs from the library's, and all that in words and marks.
import { count, svg } from "../dom";
import type { Picture, Piece } from "../engine/protocol";
import { refusal, targets, type Rule } from "./moves";
import { corner, isOn, pieceName, same, squareName, squareOf, type Square } from "./picture";
import { ruleName } from "./rules";

function without(squares: Square[], others: Square[]): Square[] {
  const keys = new Set(others.map(String));
  return squares.filter((square) => !keys.has(String(square)));
}

const has = (squares: Square[], square: Square) => squares.some((other) => same(other, square));

export class Options {
  /** The moves that the rule allows, rightly or wrongly, and the right ones that it does not. */
  private readonly right: Square[];
  private readonly wrong: Square[];
  private readonly missed: Square[];

  private constructor(
    private readonly board: Picture,
    private readonly piece: Piece,
    readonly rule: Rule,
    private readonly allowed: Square[],
    expected: Square[],
    /** The errors in the user's program. With one, the rule may lack a clause. */
    readonly loadErrors: string,
  ) {
    this.wrong = without(allowed, expected);
    this.right = without(allowed, this.wrong);
    this.missed = without(expected, allowed);
  }

  static async find(board: Picture, piece: Piece, rule: Rule): Promise<Options> {
    const from = squareOf(piece);
    const { squares, messages } = await targets(rule, board, from);
    const expected = rule.kind === "own" ? (await targets({ kind: "movable" }, board, from)).squares : squares;
    return new Options(board, piece, rule, squares, expected, /\berror: /.test(messages) ? messages : "");
  }

  isRight(to: Square): boolean {
    return has(this.right, to);
  }

  /** The rule and the library agree that this is no move. */
  isRefused(to: Square): boolean {
    return ![this.right, this.wrong, this.missed].some((squares) => has(squares, to));
  }

  describe(): string {
    const { board, piece, rule, wrong, missed } = this;
    const mover = `the ${pieceName(piece[0])} on ${this.name(squareOf(piece))}`;
    const allowed = this.allowed.filter((to) => isOn(board.size, to));
    const wrongOn = wrong.filter((to) => isOn(board.size, to));
    const wrongOff = without(wrong, wrongOn);
    const agrees = rule.kind === "own" && !wrong.length && !missed.length;
    const squares = allowed.length ? `: ${this.list(allowed)}` : "";
    const sentences = [
      `By ${ruleName(rule)}, ${mover} has ${count(allowed.length, "move")}${squares}.`,
      wrongOn.length > 0 && `It wrongly allows ${this.list(wrongOn)}.`,
      wrongOff.length > 0 && `It wrongly allows squares off the board: ${this.list(wrongOff, 6)}.`,
      missed.length > 0 && `It misses ${this.list(missed)}.`,
      agrees && "movable/4 agrees.",
      "Click a square to move there, or to see why not.",
    ];
    return sentences.filter(Boolean).join(" ");
  }

  /** Says what the rule makes of one move. */
  async explain(to: Square): Promise<string> {
    const from = squareOf(this.piece);
    const move = `${this.name(from)} to ${this.name(to)}`;
    const rule = ruleName(this.rule);
    if (this.isRight(to)) return `By ${rule}, ${move} is a move. Click again to make it.`;
    if (has(this.missed, to)) return `Missed: ${rule} fails for ${move}, although movable/4 allows it.`;
    const reason = (await refusal(this.board, from, to, this.rule.kind === "legal"))?.replace(
      /^illegal move .*?: /,
      "",
    );
    if (has(this.wrong, to))
      return `Wrongly allowed: ${rule} succeeds for ${move}, but ${reason ?? "movable/4 fails"}.`;
    return `Not ${move}: ${reason ?? `${rule} fails`}.`;
  }

  /** The three kinds differ in shape as well as in colour. index.html has the legend. */
  marks(): SVGElement[] {
    const occupied = new Set(this.board.pieces.map((piece) => String(squareOf(piece))));
    const circle = (square: Square, style: string, isRing: boolean) => {
      const { x, y } = corner(square);
      return svg("circle", { cx: x + 50, cy: y + 50, r: isRing ? 42 : 16, class: isRing ? `${style} ring` : style });
    };
    const cross = (square: Square) => {
      const { x, y } = corner(square);
      return svg("path", { d: `M${x + 25} ${y + 25}l50 50m0-50l-50 50`, class: "wrong" });
    };
    return [
      ...this.right.map((to) => circle(to, "target", occupied.has(String(to)))),
      ...this.wrong.filter((to) => isOn(this.board.size, to)).map(cross),
      ...this.missed.map((to) => circle(to, "missed", true)),
    ];
  }

  private name(square: Square): string {
    return squareName(this.board.size, square);
  }

  private list(squares: Square[], most = 30): string {
    const names = squares.slice(0, most).map((square) => this.name(square));
    return [...names, ...(squares.length > most ? ["…"] : [])].join(", ");
  }
}
