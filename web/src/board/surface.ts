// The large board as something to look at and to point at, by mouse or by keys.
import { byId, replace } from "../dom";
import type { Picture } from "../engine/protocol";
import { drawBoard, pieceName, pieceOn, squareName, tint, type Square } from "./picture";

const arrows: Record<string, Square> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** A larger board can be zoomed. */
const legibleSize = 16;

export class Surface {
  private readonly frame = byId("board");
  private readonly zoom = byId("board-zoom") as HTMLInputElement;
  private picture: Picture = { size: 8, pieces: [] };
  private under: SVGElement[] = [];
  private over: SVGElement[] = [];
  private cursor: Square = [1, 1];

  constructor(private readonly choose: (square: Square) => void) {
    this.frame.addEventListener("click", (event) => {
      const box = this.frame.firstElementChild?.getBoundingClientRect();
      if (!box || event.target === this.frame) return;
      const index = (offset: number) => Math.ceil((offset / box.width) * this.picture.size);
      this.moveCursor([index(event.clientY - box.top), index(event.clientX - box.left)]);
      choose(this.cursor);
    });
    this.frame.addEventListener("keydown", (event) => this.press(event));
    this.zoom.addEventListener("change", () => this.draw());
  }

  /** Shows a board, with marks under its pieces and over them. */
  show(picture: Picture, under: SVGElement[], over: SVGElement[]): void {
    [this.picture, this.under, this.over] = [picture, under, over];
    byId("board-zoom-label").hidden = picture.size <= legibleSize;
    this.moveCursor(this.cursor);
    this.draw();
  }

  private moveCursor([row, column]: Square): void {
    const clamp = (n: number) => Math.max(1, Math.min(this.picture.size, n));
    this.cursor = [clamp(row), clamp(column)];
  }

  private press(event: KeyboardEvent): void {
    const step = arrows[event.key];
    if (step) {
      this.moveCursor([this.cursor[0] + step[0], this.cursor[1] + step[1]]);
      const piece = pieceOn(this.picture, this.cursor);
      const name = squareName(this.picture.size, this.cursor);
      byId("board-cursor").textContent = `${name}, ${piece ? pieceName(piece[0]) : "empty"}`;
      this.draw();
      this.frame.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === "Enter" || event.key === " ") this.choose(this.cursor);
    else return;
    event.preventDefault();
  }

  private draw(): void {
    const { size } = this.picture;
    const board = drawBoard(this.picture, this.under, true);
    board.append(...this.over, tint(this.cursor, "cursor"));
    const zoomed = this.zoom.checked && size > legibleSize;
    if (zoomed) board.style.width = `${size * 2}rem`;
    this.frame.classList.toggle("zoomed", zoomed);
    const { scrollLeft, scrollTop } = this.frame;
    replace(this.frame, board);
    this.frame.scrollTo(scrollLeft, scrollTop);
  }
}
