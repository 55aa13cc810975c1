// Prolog for CodeMirror, and the same colours for text that cannot be edited.
import { HighlightStyle, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { Tag } from "@lezer/highlight";
import { h } from "../dom";
import { nextToken, startState, tokens, type Kind } from "./tokens";

const coloured: Kind[] = ["comment", "string", "quoted", "number", "variable", "head", "operator"];
const tokenTable = Object.fromEntries(coloured.map((kind) => [`pl-${kind}`, Tag.define()]));

const language = StreamLanguage.define({
  name: "prolog",
  startState,
  tokenTable,
  token(stream, state) {
    const [kind, end] = nextToken(stream.string, stream.pos, state);
    stream.pos = end;
    return coloured.includes(kind) ? `pl-${kind}` : null;
  },
  // One unit in a body, and none between clauses.
  indent: (state, _, context) => (state.fresh ? 0 : context.unit),
  languageData: { commentTokens: { line: "%" } },
});

const colours = HighlightStyle.define(Object.entries(tokenTable).map(([name, tag]) => ({ tag, class: name })));

export const prolog = [language, indentUnit.of("    "), syntaxHighlighting(colours)];

export function highlight(text: string): DocumentFragment {
  const fragment = document.createDocumentFragment();
  if (text.length > 5000) fragment.append(text);
  else {
    for (const token of tokens(text)) {
      fragment.append(
        coloured.includes(token.kind) ? h("span", { class: `pl-${token.kind}` }, token.text) : token.text,
      );
    }
    fragment.normalize();
  }
  return fragment;
}
