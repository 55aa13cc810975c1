// The board's pane. It shows the latest answer, step or game, says which, and lets the user move the pieces.
import { button, byId, h, messageOf, replace, type Child } from "../dom";
import type { Picture, Piece, Program } from "../engine/protocol";
import { moveGoal, play, withStatus } from "./moves";
import { Options } from "./options";
import {
  changes,
  fromFen,
  pieceName,
  pieceOn,
  reachOf,
  same,
  squareName,
  squareOf,
  tint,
  type Square,
} from "./picture";
import { RuleChooser, ruleName } from "./rules";
import { Surface } from "./surface";

export interface Surroundings {
  program: () => Program;
  /** Runs why/1 on a goal. */
  why: (goal: string) => void;
  /** Puts a query in the query box. */
  suggest: (query: string) => void;
  /** Shows an engine's message, with links to its places. */
  message: (text: string) => HTMLElement;
}

/** Where boards come from: a run, a game, or the page itself. */
export interface Source {
  /** The query, if it is a run. A corrected size holds for all the boards of one query. */
  query?: string;
  /** The files have changed since the run. */
  isOld?: () => boolean;
  /** The user has clicked the board, which should now keep still. */
  onTouch?: () => void;
  /** Another source has taken the board. */
  onLeave?: () => void;
}

/** A board as its source gave it. The squares that differ from before are tinted. */
interface View {
  source: Source;
  caption: string;
  picture: Picture;
  before?: Piece[];
}

const startFen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const start: View = { source: {}, caption: "The starting position", picture: fromFen(startFen, "in_play") };

/** How long the user must have stopped typing before their rule is tried again. */
const quietMs = 400;

function describeStatus({ fen, status }: Picture): string {
  const [mover, other] = fen?.split(" ")[1] === "b" ? ["Black", "White"] : ["White", "Black"];
  const words: Record<string, string> = {
    in_play: `${mover} to move.`,
    check: `${mover} is in check.`,
    checkmate: `Checkmate: ${other} wins.`,
    stalemate: "Stalemate: a draw.",
    insufficient_material: "A draw: neither side can mate.",
    fifty_moves: "A draw, by the rule of fifty moves.",
  };
  return words[status ?? ""] ?? "";
}

export class BoardPanel {
  private readonly surface = new Surface((square) => this.choose(square));
  private readonly rules = new RuleChooser(() => this.askAgain());
  private readonly size = byId("board-size") as HTMLInputElement;

  private view = start;
  /** The board after the user's own moves, if there are any. */
  private moved?: { picture: Picture; before: Piece[] };
  private corrected?: { query: string | undefined; size: number };
  /** The latest answer has no board, so this one is not its picture. */
  private isUnrelated = false;
  /** The piece that is picked, its moves once they are known, and the square that was last asked about. */
  private picked?: { piece: Piece; options?: Options; to?: Square };
  /** Counts what has happened, so that a reply that comes too late is dropped. */
  private turn = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly page: Surroundings) {
    this.size.addEventListener("change", () => this.resize(Math.round(this.size.valueAsNumber) || 8));
    byId("board-reset").addEventListener("click", () => this.show(this.view));
    byId("board-start").addEventListener("click", () => this.show(start));
    byId("board-query").addEventListener("click", () => {
      page.suggest(`fen_position('${this.picture.fen ?? ""}', Position), game_status(Position, Status).`);
    });
    this.show(start);
  }

  /** Returns the picture as it is shown. */
  show(view: View): Picture {
    const previous = this.view.source;
    [this.view, this.moved, this.isUnrelated] = [view, undefined, false];
    if (view.source !== previous) {
      previous.onLeave?.();
      this.rules.reset();
    }
    this.unpick();
    if (view.picture.position) this.announceLater(view);
    return this.picture;
  }

  showNone(): void {
    this.isUnrelated = true;
    this.draw();
  }

  /** Takes back what was said about the user's rule, and tries the new one once the typing has paused. */
  programChanged(): void {
    const concernsRule = this.picked !== undefined && this.rules.rule.kind === "own";
    if (this.picked && concernsRule) {
      this.turn++;
      this.picked.options = undefined;
      this.say("The program has changed…");
    }
    this.draw();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.rules.useProgram(this.page.program());
      if (concernsRule || this.rules.rule.kind === "own") this.askAgain();
    }, quietMs);
  }

  private get picture(): Picture {
    const picture = this.moved?.picture ?? this.view.picture;
    const { corrected } = this;
    const isCorrected = corrected && corrected.query === this.view.source.query && !this.inGame;
    return isCorrected ? { ...picture, size: Math.max(corrected.size, reachOf(picture)) } : picture;
  }

  private get inGame(): boolean {
    const { position, fen } = this.moved?.picture ?? this.view.picture;
    return Boolean(position ?? fen);
  }

  private resize(size: number): void {
    this.view.source.onTouch?.();
    this.corrected = { query: this.view.source.query, size: Math.min(1000, size) };
    this.unpick();
  }

  /** A position in an answer or a step comes without its status. The wait spares the engine a flood of steps. */
  private announceLater(view: View): void {
    const announce = async () => {
      if (this.view !== view) return;
      view.picture = await withStatus(view.picture).catch(() => view.picture); // a click says why it is impossible
      this.draw();
    };
    setTimeout(() => void announce(), 100);
  }

  private say(...words: Child[]): void {
    replace(byId("board-status"), ...words);
  }

  private unpick(words = "Click a piece to see its moves."): void {
    this.turn++;
    this.picked = undefined;
    this.rules.useBoard(this.inGame);
    this.say(words);
    this.draw();
  }

  private choose(square: Square): void {
    const { picked, picture } = this;
    const piece = pieceOn(picture, square);
    this.view.source.onTouch?.();
    this.isUnrelated = false;
    if (picked && same(squareOf(picked.piece), square)) this.unpick();
    else if (picked?.options) void this.ask({ ...picked, to: square }, true);
    else if (piece) void this.ask({ piece }, false);
    else this.unpick(`There is no piece on ${squareName(picture.size, square)}.`);
  }

  private askAgain(): void {
    if (this.picked) void this.ask({ ...this.picked, options: undefined }, false);
  }

  /** Shows a piece's moves, or the verdict on one of them. A right move that has just been clicked is made. */
  private async ask(picked: NonNullable<BoardPanel["picked"]>, isClick: boolean, preface?: Child): Promise<void> {
    const turn = ++this.turn;
    const { picture } = this;
    const { piece, to } = picked;
    this.picked = picked;
    try {
      const { rule } = this.rules;
      if (!picked.options && rule.kind === "own") this.say(`Asking ${ruleName(rule)}…`);
      const options = picked.options ?? (await Options.find(picture, piece, rule));
      if (isClick && to && options.isRight(to)) {
        const next = await play(picture, squareOf(piece), to, options.rule.kind === "legal");
        if (turn === this.turn) this.move(piece, to, next);
        return;
      }
      const verdict =
        to && h("p", { class: "refusal" }, await options.explain(to), " ", this.whyButton(options, piece, to));
      if (turn !== this.turn) return;
      const occupant = to && pieceOn(picture, to);
      if (isClick && occupant && options.isRefused(to)) {
        await this.ask({ piece: occupant }, false, verdict);
        return;
      }
      picked.options = options;
      this.say(options.loadErrors && this.page.message(options.loadErrors), preface, verdict ?? options.describe());
    } catch (error) {
      if (turn !== this.turn) return;
      picked.options = undefined;
      this.say(this.page.message(messageOf(error)));
    }
    this.draw();
  }

  private whyButton({ rule }: Options, piece: Piece, to: Square): Child {
    const why = (name: string) => this.page.why(moveGoal(name, this.picture, squareOf(piece), to));
    return rule.kind === "own" && button("Why?", () => why(rule.name), { class: "link" });
  }

  private move(piece: Piece, to: Square, next: Picture): void {
    const { size, pieces } = this.picture;
    this.moved = { picture: next, before: pieces };
    this.unpick(
      `The ${pieceName(piece[0])} has moved from ${squareName(size, squareOf(piece))} to ${squareName(size, to)}.`,
    );
  }

  private draw(): void {
    const { picture, picked, view, moved } = this;
    const under = changes((moved ?? view).before ?? picture.pieces, picture.pieces);
    if (picked) under.push(tint(squareOf(picked.piece), "picked"));
    if (picked?.to && picked.options?.isRefused(picked.to)) under.push(tint(picked.to, "refused"));
    this.surface.show(picture, under, picked?.options?.marks() ?? []);

    const setText = (id: string, text: string) => {
      if (byId(id).textContent !== text) byId(id).textContent = text; // or a screen reader repeats it
      byId(id).hidden = !text;
    };
    setText("board-caption", moved ? "After your moves" : view.caption);
    setText("board-verdict", describeStatus(picture));
    setText("board-fen", picture.fen ?? "");
    byId("board-old").hidden = !view.source.isOld?.();
    byId("board-none").hidden = !this.isUnrelated;
    byId("board-pane").classList.toggle("unrelated", this.isUnrelated && view.source.query !== undefined);
    byId("board-reset").hidden = !moved;
    byId("board-start").hidden = view === start;
    byId("board-query").hidden = !picture.fen;
    this.size.value = String(picture.size);
    this.size.disabled = this.inGame;
  }
}
