// A small reader of Prolog text, for colours and for finding clauses. The engine's reader is the judge of syntax.

export type Kind =
  "comment" | "string" | "quoted" | "number" | "variable" | "atom" | "head" | "operator" | "bracket" | "end" | "space";

export interface State {
  /** What closes the comment or the quotes that an earlier line left open. */
  closer: string;
  /** The next token starts a clause. */
  fresh: boolean;
}

export const startState = (): State => ({ closer: "", fresh: true });

const rules: [RegExp, Kind][] = [
  [/\s+/y, "space"],
  [/%.*/y, "comment"],
  [/0'(?:\\(?:x[\da-f]+\\?|\d+\\?|.)|''|.)/iuy, "number"], // a character's code
  [/0[xob][\da-f]+|\d+'[\da-z]+/iy, "number"], // in another base
  [/\d[\d_]*r\d[\d_]*|\d[\d_]*(?:\.\d+)?(?:e[+-]?\d+)?/iy, "number"],
  [/[\p{Lu}_][\p{L}\p{N}_]*/uy, "variable"],
  [/\p{L}[\p{L}\p{N}_]*/uy, "atom"],
  [/\.(?=\s|%|$)/y, "end"],
  [/[-+*/\\^<>=~:.?@#&$]+|[!;]/y, "operator"],
];

const inside: Record<string, [RegExp, Kind]> = {
  "*/": [/.*?(\*\/|$)/sy, "comment"],
  "'": [/(?:[^'\\]|''|\\x[\da-f]+\\|\\\d+\\|\\.)*('|\\?$)/isy, "quoted"],
  '"': [/(?:[^"\\]|""|\\x[\da-f]+\\|\\\d+\\|\\.)*("|\\?$)/isy, "string"],
  "`": [/(?:[^`\\]|``|\\.)*(`|\\?$)/sy, "string"],
};

/** Reads the token at an index of one line, and returns its kind and where it ends. */
export function nextToken(line: string, at: number, state: State): [Kind, number] {
  const opener = state.closer
    ? ""
    : line.startsWith("/*", at)
      ? "/*"
      : /['"`]/.test(line.charAt(at))
        ? line.charAt(at)
        : "";
  const closer = opener === "/*" ? "*/" : opener || state.closer;
  const enclosed = inside[closer];
  let [kind, end]: [Kind, number] = ["bracket", at + 1];
  if (enclosed) {
    enclosed[0].lastIndex = at + opener.length;
    const last = enclosed[0].exec(line)?.[1];
    [kind, end] = [enclosed[1], enclosed[0].lastIndex || line.length];
    // A quote that is left open goes on only after a backslash, so that one slip does not colour the whole file.
    state.closer = last === "\\" || (kind === "comment" && !last) ? closer : "";
  } else {
    for (const [pattern, name] of rules) {
      pattern.lastIndex = at;
      if (pattern.test(line)) {
        [kind, end] = [name, pattern.lastIndex];
        break;
      }
    }
  }
  if (kind === "space" || kind === "comment") return [kind, end];
  if (kind === "atom" && state.fresh) kind = "head";
  state.fresh = kind === "end";
  return [kind, end];
}

export interface Token {
  kind: Kind;
  text: string;
  from: number;
}

export function* tokens(text: string, from = 0): Generator<Token> {
  const state = startState();
  while (from < text.length) {
    const newline = text.indexOf("\n", from);
    const line = text.slice(from, newline < 0 ? undefined : newline);
    for (let at = 0; at < line.length;) {
      const [kind, end] = nextToken(line, at, state);
      yield { kind, text: line.slice(at, end), from: from + at };
      at = end;
    }
    if (newline >= 0) yield { kind: "space", text: "\n", from: newline };
    from += line.length + 1;
  }
}

const nesting = ({ kind, text }: Token) =>
  kind !== "bracket" ? 0 : "([{".includes(text) ? 1 : ")]}".includes(text) ? -1 : 0;

/** Returns where the clause that starts at an index ends. */
export function clauseEnd(text: string, from: number): number {
  for (const token of tokens(text, from)) if (token.kind === "end") return token.from + 1;
  return text.length;
}

/** Returns where the goal or the head that starts at an index ends. */
export function goalEnd(text: string, from: number): number {
  let [depth, end] = [0, from];
  for (const token of tokens(text, from)) {
    depth += nesting(token);
    if (depth < 0 || token.kind === "end" || (depth === 0 && /^(,|;|\||:-|\*?-?->)$/.test(token.text))) break;
    if (token.kind !== "space" && token.kind !== "comment") end = token.from + token.text.length;
  }
  return end;
}

/** Counts the arguments that open at an index, just after a name, and returns where they close. */
export function argumentsAt(text: string, from: number): { arity: number; end: number } {
  let [depth, arity] = [0, 1];
  if (text[from] !== "(") return { arity: 0, end: from };
  for (const token of tokens(text, from)) {
    depth += nesting(token);
    if (depth === 0 || token.kind === "end") return { arity, end: token.from + 1 };
    if (depth === 1 && token.text === ",") arity++;
  }
  return { arity, end: text.length };
}

export interface Definition {
  name: string;
  arity: number;
  /** The comment just above its first clause. */
  comment: string;
}

/** Lists the predicates that a text has clauses for. */
export function definitions(text: string): Definition[] {
  const found = new Map<string, Definition>();
  let comment = "";
  for (const { kind, text: name, from } of tokens(text)) {
    if (kind === "head") {
      const { arity } = argumentsAt(text, from + name.length);
      if (!found.has(`${name}/${arity}`)) found.set(`${name}/${arity}`, { name, arity, comment });
    }
    if (kind === "comment") comment += `${name}\n`;
    else if (kind !== "space" || text[from - 1] === "\n") comment = "";
  }
  return [...found.values()];
}

/** A line of the text starts as a clause or a directive does. */
export const looksLikeProgram = (text: string) =>
  /^\s*(\p{Ll}[\p{L}\p{N}_]*(\(.*\)\s*(\.|:-|-->)|\s*(:-|-->))|:-)/mu.test(text);
