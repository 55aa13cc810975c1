// The moves of a game as a chess book prints them, with comments and variations. A click on a move goes to it.
import { button, h } from "../dom";

/** An answer of game_ply/7, in game.pl. */
export interface Ply {
  Depth: number;
  San: string;
  Fen: string;
  Status: string;
  Signs: number[];
  Comments: string[];
}

/** The usual signs of PGN's numbered annotations. */
const signs: Record<number, string> = {
  ...{ 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!" },
  ...{ 10: " =", 13: " ∞", 14: " +=", 15: " =+", 16: " ±", 17: " ∓", 18: " +−", 19: " −+" },
};

const isWhites = ({ Fen }: Ply) => Fen.split(" ")[1] === "b";

/** Commands such as [%clk 0:02:58] are for programs. */
const commentOn = ({ Comments }: Ply) =>
  Comments.join(" ")
    .replace(/\[%.*?\]/g, "")
    .trim();

/** Writes a move with its number, which is in the FEN of the position after it. */
export function numbered(ply: Ply): string {
  const move = Number(ply.Fen.split(" ")[5]);
  return isWhites(ply) ? `${move}. ${ply.San}` : `${move - 1}… ${ply.San}`;
}

export class Score {
  readonly element = h("div", { class: "score", role: "group", "aria-label": "Moves" });
  /** A line has every ply from the start of the game. */
  readonly mainLine: Ply[] = [];
  private readonly buttons = new Map<Ply, HTMLElement>();

  constructor(plies: Ply[], go: (line: Ply[], index: number) => void) {
    const open = [{ line: this.mainLine, element: this.element as HTMLElement }];
    let previous: Ply | undefined;
    for (const ply of plies) {
      const startsVariation = !ply.San && ply.Depth > 0;
      open.length = startsVariation ? ply.Depth : ply.Depth + 1;
      const outer = open.at(-1);
      if (!outer) break;
      if (startsVariation) {
        const element = outer.element.appendChild(h("span", { class: "variation" }));
        outer.element.append(" ");
        open.push({ line: outer.line.slice(0, -1), element });
      } else outer.line.push(ply);

      const { line, element } = open.at(-1) ?? outer;
      const index = line.length - 1;
      const followsOn = previous === line[index - 1] && previous?.San && !commentOn(previous);
      if (ply.San) {
        const text = followsOn && !isWhites(ply) ? ply.San : numbered(ply);
        const move = button(text + ply.Signs.map((sign) => signs[sign] ?? ` $${sign}`).join(""), () =>
          go(line, index),
        );
        this.buttons.set(ply, move);
        element.append(move, " ");
      }
      if (commentOn(ply)) element.append(h("span", { class: "comment" }, commentOn(ply)), " ");
      previous = ply;
    }
  }

  /** Marks the move that the board shows. It scrolls the moves, but not the page. */
  mark(ply: Ply): void {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const move = this.buttons.get(ply);
    move?.setAttribute("aria-current", "true");
    const top = move?.offsetTop ?? 0;
    const { scrollTop, clientHeight } = this.element;
    if (top < scrollTop || top > scrollTop + clientHeight - 24) this.element.scrollTop = top - clientHeight / 2;
  }
}
