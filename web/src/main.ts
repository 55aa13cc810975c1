// Builds the page, and looks after what belongs to all of it: the address, the keys, the looks and the storage's troubles.
import { CourseView } from "./course/view";
import { showHelp, showProjects, showShare } from "./dialogs";
import { button, byId, messageOf, notify } from "./dom";
import { runner } from "./engine/engine";
import { Playground } from "./playground";
import { manyAnswers } from "./runs/run";
import { site } from "./site";
import { linkPrefix, readLink } from "./work/link";
import { Project } from "./work/project";
import { store } from "./work/store";

const home = "My files";

/** This tab's project from before a reload, or else the one last used, or else a first one. */
function usualProject(): Project {
  const all = Project.all();
  const names = [(history.state as { project?: string } | null)?.project, store.get("setting/project"), home];
  const [first] = site.samples;
  return (
    names.flatMap((name) => all.filter((p) => p.name === name))[0] ??
    all[0] ??
    (first ? Project.from(home, first) : new Project(home))
  );
}

function watchStorage(): void {
  let edited = false;
  store.onTrouble = () => {
    const { trouble } = store;
    const cause = trouble === "blocked" ? "This browser's storage is turned off" : "This browser's storage is full";
    byId("storage").hidden = !trouble;
    const words = trouble ? `${cause}, so your work is not being kept. Use Save or Share before you close this tab.` : "";
    if (byId("storage").textContent !== words) byId("storage").textContent = words;
  };
  store.onTrouble();
  store.onConflict = (key, theirs) => {
    const [kind, ...rest] = key.split("/");
    if (kind !== "file" && kind !== "answer") return;
    const [project = home, ...path] = kind === "file" ? rest : [home, `${rest.join()}.pl`];
    const copy = new Project(project).add(path.join("/").replace(/(\.[^./]*)?$/, "_other_tab$1"), theirs);
    playground.files.open(playground.files.name, false);
    notify(`Another tab changed ${path.join("/")} too. Its version is kept as ${copy}, in ${project}.`);
  };
  for (const type of ["keydown", "input", "drop"]) addEventListener(type, () => (edited = true), true);
  addEventListener("beforeunload", (event) => {
    if (store.trouble && edited) event.preventDefault();
  });
}

function applyLooks(): void {
  const root = document.documentElement;
  root.dataset.theme = store.get("setting/theme") ?? "";
  root.style.fontSize = `${Number(store.get("setting/zoom")) || 100}%`;
}

function offerLooks(): void {
  const set = (key: string, value: string) => {
    store.set(`setting/${key}`, value);
    applyLooks();
  };
  const zoom = (by: number) =>
    set("zoom", String(Math.max(75, Math.min(200, (Number(store.get("setting/zoom")) || 100) + by))));
  const isDark = () =>
    (store.get("setting/theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  byId("smaller").addEventListener("click", () => zoom(-12.5));
  byId("larger").addEventListener("click", () => zoom(12.5));
  byId("theme").addEventListener("click", () => set("theme", isDark() ? "light" : "dark"));
  applyLooks();
}

function openProject(project = usualProject()): void {
  playground.show(project);
  history[location.hash.startsWith("#course") ? "pushState" : "replaceState"]({ project: project.name }, "", "#");
  void route();
}

/** Opens a shared program as a project of its own, and runs nothing. */
async function openLink(fragment: string): Promise<void> {
  const before = playground.project;
  try {
    const snapshot = await readLink(fragment);
    openProject(Project.from(`Shared ${snapshot.open}`, snapshot));
    if (store.trouble) history.replaceState(history.state, "", fragment); // the link is then the only copy
    notify(
      "This link has opened as a project of its own. Nothing has run.",
      button(`Back to ${before.name}`, () => openProject(before)),
    );
  } catch (error) {
    notify(`${messageOf(error)} Your own work is untouched.`);
  }
}

async function route(): Promise<void> {
  const { hash } = location;
  const inCourse = /^#course(\/|$)/.test(hash);
  byId("playground").hidden = byId("playground-actions").hidden = inCourse;
  byId("course").hidden = !inCourse;
  byId("to-playground").ariaCurrent = inCourse ? null : "page";
  byId("to-course").ariaCurrent = inCourse ? "page" : null;
  history.replaceState({ project: playground.project.name }, "");
  if (inCourse) {
    byId("to-course").setAttribute("href", hash); // so that the way back leads to the same lesson
    await course.show(hash);
  } else {
    document.title = "chessprolog playground";
    if (hash.startsWith(linkPrefix)) await openLink(hash);
  }
}

function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") runner.stopAll();
    if (!(event.ctrlKey || event.metaKey) || byId("playground").hidden) return;
    if (event.key === "Enter") playground.run("ask", event.shiftKey ? manyAnswers : 1);
    else if (event.key === ";") playground.nextAnswer();
    else if (event.key === "s") playground.files.save();
    else return;
    event.preventDefault();
  });
}

function acceptDrops(): void {
  const take = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files") || byId("playground").hidden) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") void playground.files.bringIn([...event.dataTransfer.files]);
  };
  addEventListener("dragover", take, true);
  addEventListener("drop", take, true);
}

offerLooks();
const playground = new Playground(usualProject());
const course = new CourseView((title, snapshot, position) => {
  openProject(Project.from(title, snapshot));
  if (position) playground.jump(snapshot.open, position);
  else playground.query.focus();
});
watchStorage();
listenToKeys();
acceptDrops();
byId("projects").addEventListener("click", () => showProjects(playground.project, openProject));
byId("share").addEventListener("click", () => void showShare(playground));
byId("help").addEventListener("click", showHelp);
addEventListener("hashchange", () => void route());
void route();
if (!location.hash && matchMedia("(pointer: fine)").matches) playground.query.focus();
