// The dialogs that hold a student's work: the projects, what has been deleted, and the file with all of it.
import { askName, button, confirmThen, count, dialog, h, messageOf, notify, replace, singleClickButton } from "../dom";
import { site } from "../site";
import { readBackup, restoreBackup, writeBackup } from "./backup";
import { bin, whenDeleted, type Deleted } from "./bin";
import { save } from "./disk";
import { Progress } from "./progress";
import { Project } from "./project";

/** Shows a project in the playground, or without one the usual one. */
type Open = (project?: Project) => void;

/** Takes something out of the bin, and returns the project that it is now in. It overwrites nothing. */
export function restore(item: Deleted): Project | undefined {
  bin.forget(item);
  switch (item.kind) {
    case "answer":
      new Progress(item.course).replaceAnswer(item.name, item.text);
      return undefined;
    case "project":
      return Project.restore(item.name, item.snapshot);
    case "file": {
      const project = new Project(item.project);
      project.choose(project.add(item.name, item.text));
      return project;
    }
  }
}

export function showProjects(current: Project, open: Open): void {
  const choose = (project: Project) => {
    close();
    open(project);
  };
  const remove = (project: Project) => {
    const deleted = bin.keep({ kind: "project", name: project.name, snapshot: project.snapshot });
    project.erase();
    close();
    if (project.name === current.name) open();
    const undo = button("Undo", () => open(restore(deleted)));
    notify(`The project ${project.name} is deleted. "My work" keeps it.`, undo);
  };
  const create = () => {
    close();
    askName("New project", "", (name) => {
      if (!name || name.length > 60) return "Give a name of at most 60 characters.";
      if (new Project(name).names.length) return `There is a project ${name} already.`;
      open(Project.from(name, { files: { "main.pl": "" }, open: "main.pl", query: "" }));
      return undefined;
    });
  };
  const own = Project.all().map((project) =>
    h(
      "li",
      {},
      button(project.name, () => choose(project), {
        class: "link",
        "aria-current": project.name === current.name && "true",
      }),
      h("span", { class: "note grow" }, count(project.names.length, "file")),
      button("Delete", () => remove(project), { class: "quiet", "aria-label": `Delete ${project.name}` }),
    ),
  );
  const samples = site.samples.map((sample) => {
    const link = button(sample.title, () => choose(Project.from(sample.title, sample)), { class: "link" });
    return h("li", {}, link);
  });
  const close = dialog(
    "Projects",
    h("h3", {}, "In this browser"),
    h("ul", { class: "choices" }, ...own),
    h("div", { class: "row" }, button("New project", create)),
    h("h3", {}, "Samples"),
    h("ul", { class: "choices" }, ...samples),
  );
}

function describe(item: Deleted): [name: string, what: string] {
  switch (item.kind) {
    case "answer":
      return [`${item.name}.pl`, "an answer to an exercise"];
    case "project":
      return [item.name, `a project of ${count(Object.keys(item.snapshot.files).length, "file")}`];
    case "file":
      return [item.name, `a file of ${item.project}`];
  }
}

/** open goes to a project. refresh shows one without leaving the course. */
export function showWork(open: Open, refresh: (restored: Project[]) => void): void {
  const said = h("p", { role: "status" });
  const list = h("ul", { class: "choices deleted" });
  const entry = (item: Deleted) => {
    const [name, what] = describe(item);
    const bringBack = () => {
      const project = restore(item);
      close();
      if (project) open(project);
      notify(`${name} is restored.`);
    };
    const forget = () =>
      confirmThen(`Delete ${name} for good?`, "It cannot be restored afterwards.", "Delete for good", () => {
        bin.forget(item);
        drawList();
      });
    return h(
      "li",
      {},
      h("span", { class: "grow" }, name, " ", h("span", { class: "note" }, `${what}, ${whenDeleted(item)}`)),
      singleClickButton("Restore", bringBack, { "aria-label": `Restore ${name}` }),
      singleClickButton("Delete", forget, { class: "quiet", "aria-label": `Delete ${name} for good` }),
    );
  };
  const drawList = () => {
    const { items } = bin;
    replace(list, ...items.map(entry), !items.length && h("li", { class: "note" }, "Nothing."));
  };

  const chooser = h("input", { type: "file", accept: ".json", hidden: true });
  const restoreChosen = async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    try {
      const { restored, report } = restoreBackup(await readBackup(file));
      refresh(restored);
      drawList();
      replace(said, report);
    } catch (error) {
      replace(said, h("span", { class: "fault" }, `${messageOf(error)} Your work here is untouched.`));
    }
    chooser.value = "";
  };
  chooser.addEventListener("change", () => void restoreChosen());
  const saveAll = () => save(`chessprolog-work-${new Date().toLocaleDateString("sv")}.json`, writeBackup());

  drawList();
  const close = dialog(
    "My work",
    h(
      "p",
      {},
      "Your projects and your answers are kept in this browser only. A browser may clear them: " +
        "Safari does after a week without a visit. One file holds them all, and opens in any browser.",
    ),
    h(
      "div",
      { class: "row" },
      button("Save all my work", saveAll, { class: "primary" }),
      button("Restore from a file", () => chooser.click()),
      chooser,
    ),
    said,
    h("h3", {}, "Deleted or started over"),
    list,
  );
}
