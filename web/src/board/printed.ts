// Finds the boards that show/2 prints. Reading its output serves a student's own show/2 as well as the built-in one.
import type { Picture, Piece } from "../engine/protocol";

const heading = "Board Position:";
const isSquare = (word: string) => /^(--|[wb][kqrbnp])$/.test(word);

export class PrintedBoards {
  private unfinished = "";
  /** The rows since a heading, for as long as they look like a board's. */
  private rows?: string[][];

  /** Takes the next part of a program's output, and returns the boards that it completes. */
  read(text: string): Picture[] {
    const lines = (this.unfinished + text).split("\n");
    this.unfinished = lines.pop() ?? "";
    return lines.flatMap((line) => this.readLine(line.trim()));
  }

  private readLine(line: string): Picture[] {
    const { rows } = this;
    this.rows = line.endsWith(heading) ? [] : undefined;
    if (!rows) return [];
    const row = line.split(/ +/);
    const size = (rows[0] ?? row).length;
    if (row.length !== size || !row.every(isSquare)) return [];
    rows.push(row);
    if (rows.length < size) {
      this.rows = rows;
      return [];
    }
    const pieces = rows.flatMap((ids, r) =>
      ids.flatMap((id, c): Piece[] => (id === "--" ? [] : [[id, r + 1, c + 1]])),
    );
    return [{ size, pieces }];
  }
}
