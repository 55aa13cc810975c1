// Steps through a pasted FEN or PGN. The engine reads both.
import { button, byId, dialog, h, messageOf, replace, Transport, type Child } from "../dom";
import type { Program } from "../engine/protocol";
import gameSource from "./game.pl";
import { quote, solve } from "./moves";
import type { BoardPanel, Source } from "./panel";
import { fromFen } from "./picture";
import { numbered, Score, type Ply } from "./score";

const [maxGames, maxPlies, maxLength, seconds] = [500, 2000, 2 << 20, 20];

type Tags = Partial<Record<"White" | "Black" | "Event" | "Date" | "Result", string>>;

const looksLikeFen = (line: string) => /^[a-z\d]+(\/[a-z\d]+){2,}(\s|$)/i.test(line);

/** PGN writes question marks for what is not known, and * for a game that goes on. */
function known(pairs: [string, string][]): Tags {
  const trimmed = pairs.map(([name, value]) => [name, value.replace(/\.?\?+/g, "").replace(/^\*$/, "")] as const);
  return Object.fromEntries(trimmed.filter(([, value]) => value));
}

const playersOf = ({ White, Black }: Tags) => (White ?? Black) && `${White ?? "?"} – ${Black ?? "?"}`;

function heading(tags: Tags): HTMLElement {
  const occasion = [tags.Event, tags.Date].filter(Boolean).join(", ");
  const players = h("strong", {}, [playersOf(tags), tags.Result].filter(Boolean).join(", "));
  return h("div", {}, players, " ", h("span", { class: "note" }, occasion));
}

export class Games {
  private readonly element = byId("game");
  private text = "";

  constructor(private readonly board: BoardPanel) {}

  /** Opens the dialog, with a text to start from if there is one. */
  offer(text = this.text): void {
    const area = h(
      "textarea",
      { rows: 9, autofocus: true, spellcheck: "false", placeholder: "1. e4 e5 2. Nf3 Nc6" },
      text,
    );
    const fault = h("pre", { class: "fault", role: "alert" });
    const load = async () => {
      fault.textContent = "";
      try {
        await this.load(area.value);
        close();
        this.element.querySelector("input")?.focus({ preventScroll: true });
      } catch (error) {
        fault.textContent = messageOf(error);
      }
    };
    const label = h("label", {}, "A game in PGN, or positions in FEN with one on each line", area);
    const actions = h("div", { class: "row" }, button("Show", load, { class: "primary" }));
    const close = dialog("Paste a FEN or PGN", label, fault, actions);
    area.select();
  }

  async load(text: string): Promise<void> {
    if (text.length > maxLength) throw new Error("The text is larger than 2 MB, which is the limit.");
    this.text = text;
    const lines = text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    if (lines.length && lines.every(looksLikeFen)) await this.loadPositions(lines);
    else await this.loadGames(text);
  }

  private async loadPositions(lines: string[]): Promise<void> {
    const goal = `member(_Fen, [${lines.slice(0, maxPlies).map(quote).join()}]), fen_position(_Fen, _Position),
      fen_string(Fen, _Position), game_status(_Position, Status), Depth = 0, San = '', Signs = [], Comments = []`;
    const { answers } = await solve<Ply>(goal, maxPlies, undefined, seconds);
    this.present(
      answers,
      "position",
      [],
      lines.length > maxPlies ? `Only the first ${maxPlies} positions are shown.` : "",
    );
  }

  private async loadGames(text: string): Promise<void> {
    const program: Program = { files: { "pasted.pgn": text, "game.pl": gameSource }, load: ["game.pl"], session: "" };
    const { answers, messages } = await solve<{ Tags: [string, string][] }>(
      "game_tags(Tags)",
      maxGames,
      program,
      seconds,
    );
    if (!answers.length) throw new Error(messages || "There is no game or position in this text.");
    const games = answers.map(({ Tags }) => known(Tags));
    const titles = games.map((tags, i) => h("option", {}, `${i + 1}. ${playersOf(tags) ?? tags.Event ?? "Game"}`));
    const chooser = h("select", { "aria-label": "Game", hidden: games.length === 1 }, ...titles);
    const open = async () => {
      const index = chooser.selectedIndex;
      const goal = `game_ply(${index + 1}, Depth, San, Fen, Status, Signs, Comments)`;
      const plies = await solve<Ply>(goal, maxPlies, program, seconds);
      const remarks = [
        // The file is read twice, and a fault is said once.
        ...new Set(`${messages}${plies.messages}`.split(/\n(?! )/)),
        games.length === maxGames && `Only the first ${maxGames} games are listed.`,
        plies.answers.length === maxPlies && `Only the first ${maxPlies} plies are shown.`,
      ];
      const focused = document.activeElement === chooser;
      this.present(plies.answers, "move", [chooser, heading(games[index] ?? {})], remarks.filter(Boolean).join("\n"));
      if (focused) chooser.focus();
    };
    chooser.addEventListener("change", () => {
      open().catch((error: unknown) => this.element.append(h("pre", { class: "fault" }, messageOf(error))));
    });
    await open();
  }

  private present(plies: Ply[], noun: "move" | "position", top: Child[], remarks: string): void {
    const go = (chosen: Ply[], index: number) => {
      line = chosen;
      transport.length = line.length;
      transport.go(index);
    };
    const score = new Score(plies, go);
    let line = score.mainLine;

    const captionOf = (ply: Ply, index: number) => {
      if (noun === "position")
        return plies.length > 1 ? `Position ${index + 1} of ${plies.length}` : "The pasted position";
      if (!ply.San) return "The start of the game";
      return `After ${numbered(ply)}${ply.Depth > 0 ? ", in a variation" : ""}`;
    };
    const transport = new Transport(noun, (index) => {
      const [ply, previous] = [line[index], line[index - 1]];
      if (!ply) return;
      if (ply.Depth === 0 && line !== score.mainLine) {
        go(score.mainLine, index); // stepping back out of a variation leads on along the game
        return;
      }
      const before = previous && fromFen(previous.Fen).pieces;
      this.board.show({ source, caption: captionOf(ply, index), picture: fromFen(ply.Fen, ply.Status), before });
      score.mark(ply);
    });

    const content = h(
      "div",
      { class: "game" },
      ...top,
      plies.length > 1 && transport.element,
      noun === "move" && score.element,
      remarks && h("pre", { class: "fault", tabindex: 0 }, remarks),
    );
    const resume = () => {
      go(line, transport.index); // first, since the game that it replaces clears its own things away
      replace(this.element, content);
    };
    const back = button(noun === "move" ? "Back to the game" : "Back to the pasted position", resume, {
      class: "link",
    });
    const source: Source = { onLeave: () => replace(this.element, back) };
    resume();
  }
}
