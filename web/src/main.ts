// Builds the page, and looks after what belongs to all of it: the address, the keys and the buttons at the top.
import { CourseView } from "./course/view";
import { showHelp, showShare } from "./dialogs";
import { button, byId, messageOf, notify } from "./dom";
import { runner } from "./engine/engine";
import { offerLooks } from "./looks";
import { Playground } from "./playground";
import { manyAnswers, Run } from "./runs/run";
import { showProjects, showWork } from "./work/dialogs";
import { linkPrefix, readLink } from "./work/link";
import { Project } from "./work/project";
import { store } from "./work/store";
import { watchStorage } from "./work/troubles";

/** What each entry of the browser's history holds. The id is the key of its reading place. */
interface Entry {
  project?: string;
  id?: string;
}

const currentEntry = () => (history.state ?? {}) as Entry;

/** This tab's project from before a reload, or else the one last used, or else a first one. */
function usualProject(): Project {
  const all = Project.all();
  const names = [currentEntry().project, store.get("1/setting/project")];
  return names.flatMap((name) => all.filter((project) => project.name === name))[0] ?? all[0] ?? Project.first();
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
  byId(inCourse ? "to-playground" : "to-course").removeAttribute("aria-current");
  byId(inCourse ? "to-course" : "to-playground").setAttribute("aria-current", "page");
  const id = currentEntry().id ?? Math.random().toString(36).slice(2);
  history.replaceState({ project: playground.project.name, id } satisfies Entry, "");
  if (inCourse) {
    byId("to-course").setAttribute("href", hash); // so that the way back leads to the same lesson
    await course.show(hash, id);
  } else {
    course.leave();
    document.title = "chessprolog playground";
    if (hash.startsWith(linkPrefix)) await openLink(hash);
  }
}

const takesText = (target: EventTarget | null) =>
  target instanceof Element && target.closest("input, textarea, .cm-content");

function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    const withControl = event.ctrlKey || event.metaKey;
    const isCommand = withControl && !byId("playground").hidden;
    if (event.key === "Escape") runner.stopAll();
    if (event.key === ";" && (withControl || !takesText(event.target))) Run.nextAnswer();
    else if (event.key === "Enter" && isCommand) playground.run("ask", event.shiftKey ? manyAnswers : 1);
    else if (event.key === "s" && isCommand) playground.files.save();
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

/** Shows what a file of saved work has brought. */
function showRestored(projects: Project[]): void {
  if (projects.some(({ name }) => name === playground.project.name)) playground.show(playground.project);
  course.refresh();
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
byId("work").addEventListener("click", () => showWork(openProject, showRestored));
byId("share").addEventListener("click", () => void showShare(playground));
byId("help").addEventListener("click", showHelp);
addEventListener("hashchange", () => void route());
void route();
if (!location.hash && !matchMedia("(pointer: coarse)").matches) playground.query.focus();
