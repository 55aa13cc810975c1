// The dialogs behind the buttons at the top of the page.
import { askName, button, count, dialog, h, messageOf, notify, replace } from "./dom";
import { manual, renderTopic } from "./editor/help";
import type { Playground } from "./playground";
import { site } from "./site";
import { writeLink } from "./work/link";
import { Project } from "./work/project";

export function showProjects(current: Project, open: (project?: Project) => void): void {
  const choose = (project: Project) => {
    close();
    open(project);
  };
  const remove = (project: Project) => {
    const { snapshot } = project;
    project.remove();
    close();
    if (project.name === current.name) open(undefined);
    notify(
      `The project ${project.name} is deleted.`,
      button("Undo", () => open(Project.from(project.name, snapshot))),
    );
  };
  const create = () => {
    close();
    askName("New project", "", (name) => {
      if (!name || name.length > 60) return "Give a name of at most 60 characters.";
      open(Project.from(name, { files: { "main.pl": "" }, open: "main.pl", query: "" }));
      return undefined;
    });
  };
  const own = Project.all().map((project) =>
    h(
      "li",
      {},
      button(project.name, () => choose(project), { class: "link", "aria-current": project.name === current.name && "true" }),
      h("span", { class: "note grow" }, count(project.names.length, "file")),
      button("Delete", () => remove(project), { class: "quiet", "aria-label": `Delete ${project.name}` }),
    ),
  );
  const samples = site.samples.map((sample) =>
    h(
      "li",
      {},
      button(sample.title, () => choose(Project.from(sample.title, sample)), { class: "link" }),
    ),
  );
  const close = dialog(
    "Projects",
    h("h3", {}, "In this browser"),
    h("ul", { class: "choices" }, ...own),
    h("div", { class: "row" }, button("New project", create)),
    h("h3", {}, "Samples"),
    h("ul", { class: "choices" }, ...samples),
  );
}

export async function showShare({ project, files }: Playground): Promise<void> {
  try {
    const snapshot = { ...project.snapshot, open: files.main ?? project.open };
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
      h("div", { class: "row" }, h("label", { class: "grow" }, "Link", field), button("Copy", copy, { class: "primary" })),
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
  ["Ctrl+;", "the next answer"],
  ["Esc", "stops"],
  ["↑ ↓", "earlier queries"],
  ["Ctrl+Space", "completes a name; Tab takes the first"],
  ["F8", "the next underlined mistake"],
  ["Ctrl+S", "saves the file to your disk"],
  ["← → ↑ ↓ Enter", "move about the board and pick a square; on a slider, step"],
];

export function showHelp(): void {
  const field = h("input", { type: "search", autofocus: true, placeholder: "append, sort, knight…", autocapitalize: "off" });
  const shortcuts = h(
    "dl",
    { class: "keys" },
    ...keys.flatMap(([key, use]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, use)]),
  );
  const found = h("div", { class: "topics", tabindex: 0, role: "region", "aria-label": "Keys and predicates" }, shortcuts);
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
    else replace(found, ...best.slice(0, 40).map((topic) => renderTopic(topic)), !best.length && "No predicate mentions that.");
  };
  field.addEventListener("input", () => {
    search().catch((error: unknown) => replace(found, `The manual could not be loaded (${messageOf(error)}).`));
  });
  dialog("Help", h("label", {}, "Search the predicates", field), found);
}
