// What the page and the engine say to each other. internal/service has the same types in Go.

/** Texts by file name. */
export type Files = Record<string, string>;

/** Files, with the one that is open and a query for it. A share link holds one. */
export interface Snapshot {
  files: Files;
  open: string;
  query: string;
}

export interface Sample extends Snapshot {
  title: string;
}

/** What a query runs on. The engine keeps its database for as long as all of this stays the same. */
export interface Program {
  files: Files;
  load: string[];
  session: string;
  /** Leaves out the chess predicates. */
  bare?: boolean;
}

export type Mode = "ask" | "why" | "tree" | "sld" | "record";

export interface Request extends Partial<Program> {
  op: Mode | "solve" | "check" | "exercise" | "stop" | "timeout" | "more" | "input";
  text?: string;
  count?: number;
  exercise?: ExerciseSource;
}

/** Go's lesson.Exercise. These are the fields that the page reads, and it passes on the others. */
export interface ExerciseSource {
  Name: string;
  Title: string;
  Language: "prolog" | "go";
  Starter: string;
  Solution: string;
  HandOuts: { Name: string; Text: string }[] | null;
}

export type Piece = [id: string, row: number, column: number];

export interface Picture {
  label?: string;
  size: number;
  pieces: Piece[];
  /** If the pieces stand in a game: the position/6 term as the engine found it, or else its FEN and game_status/2. */
  position?: string;
  fen?: string;
  status?: string;
}

/** A line and a column, from 1. Columns count code points. [0, 0] is nowhere. */
export type Position = [line: number, column: number];

export interface Step {
  port: string;
  depth: number;
  goal: string;
  file?: string;
  clause: Position;
  site: Position;
  bindings?: string[];
  /** The lists of integers that the variables of the query hold, in the form of bindings. */
  lists?: string[];
  /** Indexes: of the step that called the goal around this one, and of the board. -1 is none. */
  caller: number;
  board: number;
}

export interface Reel {
  steps: Step[];
  boards?: Picture[];
  size: number;
  /** The integers of the query that might be the size of a board. */
  sizes?: number[];
  full?: boolean;
}

export interface Branch {
  kind: string;
  text: string;
  note?: string;
  file?: string;
  line?: number;
  children?: Branch[];
}

export interface Finding {
  start: { line: number; column: number };
  end: { line: number; column: number };
  severity: "error" | "warning";
  message: string;
  hint: string;
}

export interface Verdict {
  Passed: boolean;
  Tests: { Test: string; Outcome: string; Detail: string }[] | null;
  Explanation: string;
  /** The line of the first load error, or of the clause that a counterexample blames, or 0. */
  FaultyLine: number;
}

/** A predicate in the manual. */
export interface Entry {
  Section: string;
  Modes: string[];
  Doc: string;
  Example: string;
  Output: string;
}

/** An event of a job whose results have the type Result. */
export type Progress<Result> =
  | { type: "output" | "message"; text: string }
  | { type: "answer"; equations?: string[]; boards?: Picture[]; more?: boolean }
  | { type: "result"; value: Result }
  | { type: "paused" }
  | { type: "input"; wantsTerm?: boolean };

export type Event<Result> =
  | Progress<Result>
  | { type: "ready"; module: WebAssembly.Module }
  | { type: "launched" | "flooded" }
  | { type: "crashed"; text: string }
  | {
      type: "done";
      error?: string;
      diagnosis?: string;
      halted?: number;
      written?: Record<string, Uint8Array<ArrayBuffer>>;
    };
