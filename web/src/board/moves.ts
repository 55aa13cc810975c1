// Asks the engine where a piece can go, by the library's rules or by the user's own.
import { assistant, describe } from "../engine/engine";
import type { Picture, Piece, Program } from "../engine/protocol";
import { fromFen, same, squareOf, type Square } from "./picture";

const seconds = 5;
const library: Program = { files: {}, load: [], session: "" };
/** On a larger board, trying a rule on each square takes too long. */
const largestTried = 100;

/** movable/4, legal_move/2, or the name of a predicate of the user's with the arguments of movable/4. */
export type Rule = { kind: "movable" | "legal" } | { kind: "own"; name: string; program: Program };

export const quote = (text: string) => `"${text.replace(/[\\"]/g, "\\$&").replace(/\s/g, " ")}"`;

interface Solved<Answer> {
  answers: Answer[];
  messages: string;
}

/** Gives the answers of a goal as JSON, with any messages. It throws what went wrong, in words. */
export async function solve<Answer>(
  goal: string,
  count: number,
  program = library,
  limit = seconds,
): Promise<Solved<Answer>> {
  const { value, ending, messages } = await assistant.call<Answer[]>(
    { op: "solve", text: goal, count, ...program },
    limit,
  );
  if (value) return { answers: value, messages };
  const diagnosis = ending.kind === "timeout" && ending.text ? `\n${ending.text}` : "";
  throw new Error(messages + describe({ ...ending, restarted: false }, limit) + diagnosis);
}

const term = (value: Square | Piece[]) => JSON.stringify(value).replaceAll('"', "");

export function moveGoal(name: string, { size, pieces }: Picture, from: Square, to: Square | "To"): string {
  return `${name}(${size}, ${term(pieces)}, ${term(from)}, ${to === "To" ? to : term(to)})`;
}

/** A goal that binds _Position. */
const positionGoal = ({ position = "", fen }: Picture) =>
  fen ? `fen_position(${quote(fen)}, _Position)` : `_Position = ${position}`;

/**
 * A student's rule is often a test that cannot list squares, so it is tried on each, and on those that a knight's
 * move could reach off the board. Out there an error or a loop counts as a refusal, so that it hides nothing else.
 */
function onEachSquare(goal: string, size: number): string {
  // A program on chess may well have a between/3 of its own.
  const within = (low: number, high: number) =>
    `system:between(${low}, ${high}, _Row), system:between(${low}, ${high}, _Column)`;
  return `To = [_Row,_Column], _Goal = ${goal},
    (   ${within(1, size)}, once(_Goal)
    ;   ${within(-1, size + 2)}, \\+ (${within(1, size)}),
        catch(call_with_inference_limit(once(_Goal), 5000, !), error(_, _), fail)
    )`;
}

/** Finds the squares that a piece can go to. messages has what went wrong in loading the rule. */
export async function targets(
  rule: Rule,
  board: Picture,
  from: Square,
): Promise<{ squares: Square[]; messages: string }> {
  let goal = moveGoal(rule.kind === "own" ? rule.name : "movable", board, from, "To");
  if (rule.kind === "legal") goal = `${positionGoal(board)}, legal_move(_Position, move(${term(from)}, To, _))`;
  if (rule.kind === "own" && board.size <= largestTried) goal = onEachSquare(goal, board.size);
  const { answers, messages } = await solve<{ To: unknown }>(
    goal,
    11_000,
    rule.kind === "own" ? rule.program : library,
  );
  const isSquare = (to: unknown): to is Square => Array.isArray(to) && to.length === 2 && to.every(Number.isInteger);
  const squares = [...new Map(answers.map(({ To }) => [String(To), To])).values()].filter(isSquare);
  return { squares, messages };
}

/** Says why the library refuses a move, or nothing if it does not. */
export async function refusal(board: Picture, from: Square, to: Square, legal: boolean): Promise<string | undefined> {
  const goal = legal
    ? `${positionGoal(board)}, catch((make_move(_Position, move(${term(from)}, ${term(to)}, none), _), fail),
       error(_, context(_, Text)), true)`
    : `${moveGoal("move_error_text", board, from, to).slice(0, -1)}, Text)`;
  return (await solve<{ Text: string }>(goal, 1)).answers[0]?.Text;
}

/** Follows a goal that binds _Next, and gives that position with its FEN and its status. */
async function positionAfter(goal: string): Promise<Picture | undefined> {
  const described = `${goal}, fen_string(Fen, _Next), game_status(_Next, Status)`;
  const [answer] = (await solve<{ Fen: string; Status: string }>(described, 1)).answers;
  return answer && fromFen(answer.Fen, answer.Status);
}

/** Works out the FEN and the status of a position that came as a term. */
export async function withStatus(board: Picture): Promise<Picture> {
  return (await positionAfter(`${positionGoal(board)}, _Next = _Position`)) ?? board;
}

/** Returns the board after a move that the rule allows. A pawn on the last rank of a game becomes a queen. */
export async function play(board: Picture, from: Square, to: Square, legal: boolean): Promise<Picture> {
  if (legal) {
    const goal = `${positionGoal(board)}, member(_Kind, [none, queen]),
      _Move = move(${term(from)}, ${term(to)}, _Kind),
      legal_move(_Position, _Move), make_move(_Position, _Move, _Next)`;
    return (await positionAfter(goal)) ?? board;
  }
  const pieces = board.pieces
    .filter((piece) => !same(squareOf(piece), to))
    .map((piece): Piece => (same(squareOf(piece), from) ? [piece[0], ...to] : piece));
  return { size: board.size, pieces };
}
