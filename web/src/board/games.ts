// Steps through a pasted FEN or PGN. The engine reads both.
import { button, byId, dialog, h, messageOf, replace, Transport } from "../dom";
import type { Piece, Program } from "../engine/protocol";
import { quote, solve } from "./moves";
import type { BoardPanel } from "./panel";

const [maxGames, maxPlies, maxLength, seconds] = [500, 2000, 2 << 20, 20];

interface Ply {
  Pieces: Piece[];
  Fen: string;
  San: string;
  Status: string;
}

const describePosition = "arg(1, _Position, Pieces), fen_position(Fen, _Position), game_status(_Position, Status)";
const looksLikeFen = (line: string) => /^[a-z\d]+(\/[a-z\d]+){2,}(\s|$)/i.test(line);

/** Writes a move with its number, which is in the FEN of the position after it. */
function numbered({ Fen, San }: Ply): string {
  const [, side, , , , move] = Fen.split(" ");
  return side === "b" ? `${Number(move)}. ${San}` : `${Number(move) - 1}… ${San}`;
}

export class Games {
  private readonly element = byId("game");
  private text = "";

  constructor(
    private readonly board: BoardPanel,
    private readonly ask: (query: string) => void,
  ) {}

  /** Opens the dialog, with a text to start from if there is one. */
  offer(text = this.text): void {
    const area = h("textarea", { rows: 9, autofocus: true, spellcheck: "false", placeholder: "1. e4 e5 2. Nf3 Nc6" }, text);
    const fault = h("pre", { class: "fault", role: "alert" });
    const load = async () => {
      fault.textContent = "";
      try {
        await this.load(area.value);
        close();
        this.element.querySelector("input")?.focus();
      } catch (error) {
        fault.textContent = messageOf(error);
      }
    };
    const label = h("label", {}, "A game in PGN, or positions in FEN with one on each line", area);
    const close = dialog(
      "Paste a FEN or PGN",
      label,
      fault,
      h("div", { class: "row" }, button("Show", load, { class: "primary" })),
    );
    area.select();
  }

  async load(text: string): Promise<void> {
    if (text.length > maxLength) throw new Error("The text is larger than 2 MB, which is the limit.");
    this.text = text;
    const lines = text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    if (lines.length && lines.every(looksLikeFen)) {
      const fens = lines.slice(0, maxPlies).map((line) => quote(/\s/.test(line) ? line : `${line} w - -`));
      const goal = `member(_Fen, [${fens.join()}]), fen_position(_Fen, _Position), San = '', ${describePosition}`;
      this.present((await solve<Ply>(goal, maxPlies, undefined, seconds)).answers);
      return;
    }
    const program: Program = { files: { "pasted.pgn": text }, load: [], session: "" };
    const tag = (name: string) => `(game_tag(_Game, '${name}', ${name}) -> true ; ${name} = ?)`;
    const goal = `pgn_game('pasted.pgn', _Game), ${tag("White")}, ${tag("Black")}, ${tag("Event")}`;
    const { answers, messages } = await solve<Record<"White" | "Black" | "Event", string>>(goal, maxGames, program, seconds);
    if (!answers.length) throw new Error(messages || "There is no game or position in this text.");
    const titles = answers.map(({ White, Black, Event }) =>
      White !== "?" ? `${White} – ${Black}` : Event !== "?" ? Event : "Game",
    );
    const chooser = h(
      "select",
      { "aria-label": "Game", hidden: answers.length === 1 },
      ...titles.map((title, i) => h("option", {}, `${i + 1}. ${title}`)),
    );
    const remarks = messages + (answers.length === maxGames ? `Only the first ${maxGames} games are listed.` : "");
    const open = async () => {
      const goal = `once(call_nth(pgn_game('pasted.pgn', _Game), ${chooser.selectedIndex + 1})),
        game_position(_Game, _Ply, _Position), (game_move(_Game, _Ply, San) -> true ; San = ''), ${describePosition}`;
      const plies = (await solve<Ply>(goal, maxPlies, program, seconds)).answers;
      const focused = document.activeElement === chooser;
      this.present(plies, chooser, remarks);
      if (focused) chooser.focus();
    };
    chooser.addEventListener("change", () => {
      open().catch((error: unknown) => this.element.append(h("pre", { class: "fault" }, messageOf(error))));
    });
    await open();
  }

  private present(plies: Ply[], chooser?: HTMLElement, remarks = ""): void {
    const caption = h("span", { class: "grow", role: "status" });
    const fen = h("code", { class: "fen" });
    const transport = new Transport(chooser ? "move" : "position", (index) => {
      const ply = plies[index];
      if (!ply) return;
      const place = ply.San ? numbered(ply) : chooser ? "The start" : `Position ${index + 1} of ${plies.length}`;
      caption.textContent = ply.Status === "in_play" ? place : `${place}, ${ply.Status.replaceAll("_", " ")}`;
      fen.textContent = ply.Fen;
      this.board.show({ size: 8, pieces: ply.Pieces, position: quote(ply.Fen) }, plies[index - 1]?.Pieces);
    });
    transport.length = plies.length;
    const use = () => this.ask(`fen_position('${fen.textContent}', Position), game_status(Position, Status).`);
    const [query, close] = [
      button("Use in a query", use, { class: "quiet" }),
      button("Close", () => replace(this.element), { class: "quiet" }),
    ];
    const faults = remarks && h("pre", { class: "fault", tabindex: 0 }, remarks);
    replace(this.element, chooser, transport.element, h("div", { class: "row" }, caption, query, close), fen, faults);
    transport.go(0);
  }
}
