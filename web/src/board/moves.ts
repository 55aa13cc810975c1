// Asks the engine where a piece can go, by the library's rules or by the user's own.
import { assistant, describe } from "../engine/engine";
import type { Picture, Piece, Program } from "../engine/protocol";
import type { Square } from "./picture";

const seconds = 5;
const library: Program = { files: {}, load: [], session: "" };

/** movable/4, legal_move/2, or the name of a predicate of the user's with the arguments of movable/4. */
export type Rule = { kind: "movable" | "legal" } | { kind: "own"; name: string; program: Program };

export const quote = (text: string) => `"${text.replace(/[\\"]/g, "\\$&").replace(/\s/g, " ")}"`;

interface Solved<Answer> {
  answers: Answer[];
  messages: string;
}

/** Gives the answers of a goal as JSON, with any messages. It throws what went wrong, in words. */
export async function solve<Answer>(goal: string, count: number, program = library, limit = seconds): Promise<Solved<Answer>> {
  const { value, ending, messages } = await assistant.call<Answer[]>({ op: "solve", text: goal, count, ...program }, limit);
  if (!value) throw new Error(messages + describe({ ...ending, restarted: false }, limit));
  return { answers: value, messages };
}

const term = (value: Square | Piece[]) => JSON.stringify(value).replaceAll('"', "");

export function moveGoal(name: string, { size, pieces }: Picture, from: Square, to: Square | "To"): string {
  return `${name}(${size}, ${term(pieces)}, ${term(from)}, ${to === "To" ? to : term(to)})`;
}

/** A goal that binds _Position. */
const positionGoal = ({ position = "" }: Picture) =>
  position.startsWith('"') ? `fen_position(${position}, _Position)` : `_Position = ${position}`;

export async function targets(rule: Rule, board: Picture, from: Square): Promise<Square[]> {
  let goal = moveGoal(rule.kind === "own" ? rule.name : "movable", board, from, "To");
  if (rule.kind === "legal") goal = `${positionGoal(board)}, legal_move(_Position, move(${term(from)}, To, _))`;
  // A student's predicate is often a test that cannot list squares, so it is tried on each, as check_movable/1 does.
  if (rule.kind === "own" && board.size <= 100) {
    goal = `between(1, ${board.size}, _Row), between(1, ${board.size}, _Column), To = [_Row,_Column], once(${goal})`;
  }
  const { answers } = await solve<{ To: unknown }>(goal, 10_000, rule.kind === "own" ? rule.program : library);
  const isSquare = (to: unknown): to is Square => Array.isArray(to) && to.length === 2 && to.every(Number.isInteger);
  return [...new Map(answers.map(({ To }) => [String(To), To])).values()].filter(isSquare);
}

/** Says why the library refuses a move, or nothing if it does not. */
export async function refusal(board: Picture, from: Square, to: Square, legal: boolean): Promise<string | undefined> {
  const goal = legal
    ? `${positionGoal(board)}, catch((make_move(_Position, move(${term(from)}, ${term(to)}, none), _), fail),
       error(_, context(_, Text)), true)`
    : `${moveGoal("move_error_text", board, from, to).slice(0, -1)}, Text)`;
  return (await solve<{ Text: string }>(goal, 1)).answers[0]?.Text;
}

/** Returns the board after a move that the rule allows. A pawn on the last rank of a game becomes a queen. */
export async function play(board: Picture, from: Square, to: Square, legal: boolean): Promise<Picture> {
  if (legal) {
    const goal = `${positionGoal(board)}, member(_Kind, [none, queen]), _Move = move(${term(from)}, ${term(to)}, _Kind),
      legal_move(_Position, _Move), make_move(_Position, _Move, _Next), fen_position(Fen, _Next), arg(1, _Next, Pieces)`;
    const [next] = (await solve<{ Fen: string; Pieces: Piece[] }>(goal, 1)).answers;
    return next ? { size: 8, pieces: next.Pieces, position: quote(next.Fen) } : board;
  }
  const on = ([, row, column]: Piece, square: Square) => row === square[0] && column === square[1];
  const pieces = board.pieces
    .filter((piece) => !on(piece, to))
    .map((piece): Piece => (on(piece, from) ? [piece[0], ...to] : piece));
  return { size: board.size, pieces };
}
