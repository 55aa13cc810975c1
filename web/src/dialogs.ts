// The dialogs behind Share and Help.
import { button, count, dialog, h, messageOf, notify, replace } from "./dom";
import { manual, renderTopic } from "./editor/help";
import type { Playground } from "./playground";
import { writeLink } from "./work/link";

export async function showShare({ project, query }: Playground): Promise<void> {
  try {
    const snapshot = { ...project.snapshot, query: query.text };
    if (!project.names.length) throw new Error("There are no files to share.");
    const link = location.href.replace(/#.*/, "") + (await writeLink(snapshot));
    const field = h("input", { readonly: true, value: link, autofocus: true });
    const said = h("p", { role: "status", class: "note" });
    const copy = async () => {
      field.select();
      try {
        await navigator.clipboard.writeText(link);
        said.textContent = "Copied.";
      } catch {
        said.textContent = "The link is selected: copy it with Ctrl+C.";
      }
    };
    const about = `The link itself holds ${count(project.names.length, "file")} and the query. Nothing is uploaded.`;
    dialog(
      "Share",
      h("p", {}, about),
      h(
        "div",
        { class: "row" },
        h("label", { class: "grow" }, "Link", field),
        button("Copy", copy, { class: "primary" }),
      ),
      said,
    );
    field.select();
  } catch (error) {
    notify(messageOf(error));
  }
}

const keys: [string, string][] = [
  ["Enter", "runs the query; Shift+Enter starts a new line"],
  ["Ctrl+Enter", "runs it from anywhere, with Shift for all answers; in an exercise, checks it"],
  [";", "the next answer, if you have not touched the query since; Ctrl+; from anywhere"],
  ["Esc", "stops"],
  ["↑ ↓", "earlier queries"],
  ["Ctrl+Space", "completes a name; Tab takes the first"],
  ["F8", "the next underlined mistake"],
  ["Ctrl+S", "saves the file to your disk"],
  ["← → ↑ ↓ Enter", "move about the board and pick a square; on a slider, step"],
];

export function showHelp(): void {
  const field = h("input", {
    type: "search",
    autofocus: true,
    placeholder: "append, sort, knight…",
    autocapitalize: "off",
  });
  const shortcuts = h(
    "dl",
    { class: "keys" },
    ...keys.flatMap(([key, use]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, use)]),
  );
  const found = h(
    "div",
    { class: "topics", tabindex: 0, role: "region", "aria-label": "Keys and predicates" },
    shortcuts,
  );
  const search = async () => {
    const topics = await manual();
    const word = field.value
      .trim()
      .toLowerCase()
      .replace(/\/\d+$/, "");
    const rank = ({ name, mode, doc }: (typeof topics)[number]) =>
      [name === word, name.includes(word), `${mode} ${doc}`.toLowerCase().includes(word)].indexOf(true);
    const best = topics.filter((topic) => rank(topic) >= 0).sort((a, b) => rank(a) - rank(b));
    if (!word) replace(found, shortcuts);
    else
      replace(
        found,
        ...best.slice(0, 40).map((topic) => renderTopic(topic)),
        !best.length && "No predicate mentions that.",
      );
  };
  field.addEventListener("input", () => {
    search().catch((error: unknown) => replace(found, `The manual could not be loaded (${messageOf(error)}).`));
  });
  dialog("Help", h("label", {}, "Search the predicates", field), found);
}
