// Queens as a list of columns, such as [2,4,1,3]: the first number is the column of the queen in row 1, and so on.
import type { Picture, Piece } from "../engine/protocol";

const largest = 1000;

interface Columns {
  /** 0 stands for a column that is not yet known. */
  columns: number[];
  /** The list's tail is unbound. */
  isOpen: boolean;
}

/** Reads the text of a list of columns and variables, such as [2, _|Rest]. */
export function readColumns(text: string): Columns | undefined {
  const [whole, items = "", tail] = /^\[([\w, ]*)(\|[\w.]+)?\]$/.exec(text) ?? [];
  if (!whole) return undefined;
  const columns = [];
  for (const item of items ? items.split(/, ?/) : []) {
    const column = Number(item);
    if (/^[A-Z_]/.test(item)) columns.push(0);
    else if (column >= 1 && column <= largest) columns.push(column);
    else return undefined;
  }
  return { columns, isOpen: tail !== undefined };
}

/** A finished list that is too short is the end of a whole one, as an accumulator is, so it fills the last rows. */
export function placeQueens({ columns, isOpen }: Columns, size: number): Piece[] {
  const first = isOpen ? 1 : size - columns.length + 1;
  return columns.flatMap((column, i): Piece[] => (column ? [["wq", first + i, column]] : []));
}

const fillsBoard = (columns: number[]) => columns.length >= 4 && columns.every((n) => n >= 1 && n <= columns.length);

/** No two of the queens attack each other. */
export function isSolution(columns: number[]): boolean {
  const differ = (slope: number) =>
    new Set(columns.map((column, row) => column + slope * row)).size === columns.length;
  return fillsBoard(columns) && [-1, 0, 1].every(differ);
}

/** Finds the lists in an answer's equations that could be a queen in each row. */
export function queensIn(equations: string[], most: number): { solutions: Picture[]; others: Picture[] } {
  const found = { solutions: [] as Picture[], others: [] as Picture[] };
  for (const equation of equations) {
    for (const [text] of equation.matchAll(/\[[\d, ]+\]/g)) {
      const list = readColumns(text);
      if (!list || !fillsBoard(list.columns)) continue;
      const size = list.columns.length;
      const group = isSolution(list.columns) ? found.solutions : found.others;
      if (group.length < most)
        group.push({ label: /^\w+(?= = )/.exec(equation)?.[0], size, pieces: placeQueens(list, size) });
    }
  }
  return found;
}
