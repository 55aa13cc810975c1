// Draws a board as SVG. The squares are one path and the shapes are in index.html, so only pieces cost time.
import { count, svg } from "../dom";
import type { Picture, Piece } from "../engine/protocol";

export type Square = [row: number, column: number];

/** The side of a square, in the units of the pieces' shapes. */
export const unit = 100;
/** Past this many, pieces are too small to tell apart, and are drawn as dots of their colour. */
const mostShapes = 4000;

const kinds: Record<string, string> = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

export const pieceName = (id: string) => `${id.startsWith("w") ? "white" : "black"} ${kinds[id.charAt(1)] ?? "piece"}`;
export const isOn = (size: number, square: Square) => square.every((n) => n >= 1 && n <= size);
export const squareName = (size: number, [row, column]: Square) =>
  size <= 26 && isOn(size, [row, column])
    ? `${String.fromCharCode(96 + column)}${size + 1 - row}`
    : `[${row},${column}]`;
export const same = (a: Square, b: Square) => a[0] === b[0] && a[1] === b[1];
export const squareOf = ([, row, column]: Piece): Square => [row, column];
export const corner = ([row, column]: Square) => ({ x: (column - 1) * unit, y: (row - 1) * unit });

export const pieceOn = ({ pieces }: Picture, square: Square) => pieces.find((piece) => same(squareOf(piece), square));
/** The size of the smallest board that holds the pieces. */
export const reachOf = ({ pieces }: Picture) =>
  pieces.reduce((most, [, row, column]) => Math.max(most, row, column), 1);
/** This is the same for two boards with the same pieces, in any order. */
export const layoutOf = ({ pieces }: Picture) => pieces.map(String).sort().join();

/** Makes the picture of a FEN that the engine has written. */
export function fromFen(fen: string, status?: string): Picture {
  const rows = fen.replace(/ .*/, "").split("/");
  const pieces = rows.flatMap((row, r) => {
    const squares = Array.from(row.replace(/\d/g, (empty) => " ".repeat(Number(empty))));
    const id = (letter: string) => (letter < "a" ? "w" : "b") + letter.toLowerCase();
    return squares.flatMap((letter, c): Piece[] => (letter === " " ? [] : [[id(letter), r + 1, c + 1]]));
  });
  return { size: 8, pieces, fen, status };
}

export function describeBoard({ size, pieces }: Picture): string {
  const listed = pieces.slice(0, 40).map((piece) => `${pieceName(piece[0])} on ${squareName(size, squareOf(piece))}`);
  const list = listed.length ? `: ${listed.join(", ")}` : "";
  return `A board of size ${size} with ${count(pieces.length, "piece")}${list}`;
}

export const tint = (square: Square, style: string) =>
  svg("rect", { ...corner(square), width: unit, height: unit, class: style });

function dots(pieces: Piece[], colour: string): SVGElement {
  const spots = pieces
    .filter(([id]) => id.startsWith(colour))
    .map(([, row, column]) => `M${column * unit - 50} ${row * unit - 50}h0`);
  return svg("path", { d: spots.join(""), class: `dots-${colour}` });
}

/** Draws a board. under goes between the squares and the pieces. */
export function drawBoard(picture: Picture, under: SVGElement[] = [], coordinates = false): SVGSVGElement {
  const { size, pieces } = picture;
  const side = size * unit;
  let stripes = "";
  for (let at = unit; at < side; at += 2 * unit)
    stripes += `M${at} 0h${unit}V${side}h-${unit}zM0 ${at}v${unit}H${side}v-${unit}z`;
  const board = svg(
    "svg",
    { viewBox: `0 0 ${side} ${side}`, class: "board", role: "img", "aria-label": describeBoard(picture) },
    svg("rect", { width: side, height: side, class: "light" }),
    svg("path", { d: stripes, class: "dark", "fill-rule": "evenodd" }),
    ...under,
  );
  const letter = Math.min(36, size * 3); // about the same on the screen, whatever the size
  board.style.fontSize = `${letter}px`;
  for (let n = 1; coordinates && size <= 26 && n <= size; n++) {
    board.append(
      svg("text", { x: letter / 6, y: (n - 1) * unit + letter }, String(size + 1 - n)),
      svg(
        "text",
        { x: n * unit - letter / 6, y: side - letter / 4, "text-anchor": "end" },
        String.fromCharCode(96 + n),
      ),
    );
  }
  if (pieces.length > mostShapes) board.append(dots(pieces, "w"), dots(pieces, "b"));
  else {
    for (const piece of pieces) {
      // On a large board a ring that does not shrink shows where a piece is.
      const { x, y } = corner(squareOf(piece));
      if (size > 40) board.append(svg("path", { d: `M${x + 50} ${y + 50}h0`, class: "beacon" }));
      board.append(svg("use", { href: `#${piece[0]}`, x, y }));
    }
  }
  return board;
}

/** Tints the squares that differ between two boards: where a piece has arrived, and where one has left. */
export function changes(before: Piece[], after: Piece[]): SVGElement[] {
  const only = (these: Piece[], others: Piece[]) => {
    const known = new Set(others.map(String));
    return these.filter((piece) => !known.has(String(piece))).map(squareOf);
  };
  const [left, arrived] = [only(before, after), only(after, before)];
  if (left.length + arrived.length > 16) return [];
  return [...left.map((square) => tint(square, "left")), ...arrived.map((square) => tint(square, "arrived"))];
}
