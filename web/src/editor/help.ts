// Completion and help, from the manual and from the comments in the user's own files.
import { autocompletion, type Completion, type CompletionContext } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { h } from "../dom";
import type { Entry, Files } from "../engine/protocol";
import { download, once, site } from "../site";
import { isProlog } from "../work/project";
import { highlight } from "./language";
import { argumentsAt, clauseEnd, definitions, tokens } from "./tokens";

export interface Topic {
  name: string;
  arity: number;
  mode: string;
  doc: string;
  example?: string;
  output?: string;
  own?: boolean;
}

export const manual = once(async (): Promise<Topic[]> => {
  const entries = (await (await download(site.manual)).json()) as Entry[];
  return entries.flatMap((entry) =>
    entry.Modes.map((mode) => {
      const name = /^(?:\(.+?\)|[^(\s]+)/.exec(mode)?.[0] ?? "";
      const { arity } = argumentsAt(mode, name.length);
      return {
        name: name.replace(/\/\/$/, ""),
        arity,
        mode,
        doc: entry.Doc,
        example: entry.Example,
        output: entry.Output,
      };
    }),
  );
});

let cache = new Map<string, Topic[]>();

/** The predicates of the user's files. Only a file that has changed is read again. */
export function ownTopics(files: Files): Topic[] {
  const texts = Object.entries(files).flatMap(([name, text]) => (isProlog(name) ? [text] : []));
  cache = new Map(texts.map((text) => [text, cache.get(text) ?? topicsIn(text)]));
  return [...cache.values()].flat();
}

function topicsIn(text: string): Topic[] {
  return definitions(text).map(({ name, arity, comment }) => {
    const mode = /^%!\s*(.*?)\.?$/m.exec(comment)?.[1] ?? `${name}/${arity}`;
    const doc = comment.replace(/^%!.*|^%+\s*\?-[^]*|^%+|\/\*|\*\//gm, "").replace(/\s+/g, " ");
    return { name, arity, mode, doc: doc.trim(), own: true };
  });
}

async function topics(files: Files): Promise<Topic[]> {
  const own = ownTopics(files);
  const defined = new Set(own.map((topic) => `${topic.name}/${topic.arity}`));
  return [...own, ...(await manual().catch(() => [])).filter((topic) => !defined.has(`${topic.name}/${topic.arity}`))];
}

export function renderTopic({ mode, doc, example, output }: Topic, brief = false): HTMLElement {
  const parts = doc.split("`").map((part, i) => (i % 2 ? h("code", {}, part) : part));
  const sample = !brief && example && h("pre", {}, highlight(`?- ${example}.`), output && `\n${output}`);
  return h(
    "div",
    { class: "topic" },
    h("code", { class: "mode" }, highlight(mode)),
    " ",
    h("span", {}, ...parts),
    sample,
  );
}

/** Finds the help for the name at a place in the text. */
export async function topicAt(
  state: EditorState,
  at: number,
  files: Files,
): Promise<{ from: number; topic: Topic } | undefined> {
  const word = state.wordAt(at);
  if (!word) return undefined;
  const name = state.sliceDoc(word.from, word.to);
  const after = state.sliceDoc(word.to, word.to + 2000);
  const arity = Number(/^\/(\d+)/.exec(after)?.[1] ?? argumentsAt(after, 0).arity);
  const named = (await topics(files)).filter((topic) => topic.name === name);
  const topic = named.find((t) => t.arity === arity) ?? named[0];
  return topic && { from: word.from, topic };
}

async function complete(context: CompletionContext, files: Files) {
  const word = context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*/u);
  if (!context.explicit && (word?.text.length ?? 0) < 2) return null;
  const text = context.state.doc.toString();
  let [clauseStart, kind] = [0, ""];
  for (const token of tokens(text.slice(0, context.pos))) {
    kind = token.kind;
    if (kind === "end") clauseStart = token.from + 1;
  }
  if (["comment", "string", "quoted"].includes(kind)) return null;
  const from = word?.from ?? context.pos;
  let options: Completion[];
  if (kind === "variable") {
    const clause = [...tokens(text.slice(0, clauseEnd(text, clauseStart)), clauseStart)];
    const names = clause
      .filter((token) => token.kind === "variable" && token.from !== from)
      .map((token) => token.text);
    options = [...new Set(names)].map((label) => ({ label }));
  } else {
    const beingTyped = (topic: Topic) =>
      kind === "head" && topic.own && topic.arity === 0 && topic.name === word?.text;
    options = (await topics(files))
      .filter((topic) => /^\p{Ll}/u.test(topic.name) && !beingTyped(topic))
      .map((topic) => ({
        label: topic.name,
        detail: `/${topic.arity}`,
        boost: topic.own ? 1 : 0,
        sortText: `${topic.name}/${topic.arity}`,
        info: () => renderTopic(topic, true),
      }));
  }
  return { from, options, validFor: /^[\p{L}\p{N}_]+$/u };
}

export function help(files: () => Files): Extension {
  return [
    // Nothing is selected at first, so that Enter after a whole name starts a line, or runs the query.
    autocompletion({ override: [(context) => complete(context, files())], selectOnOpen: false, icons: false }),
    hoverTooltip(async (view, at) => {
      const found = await topicAt(view.state, at, files());
      return found ? { pos: found.from, above: true, create: () => ({ dom: renderTopic(found.topic) }) } : null;
    }),
  ];
}
