// The text of a lesson. The build has rendered it and resolved its links; this brings it to life.
import { button, dialog, h, messageOf, notify, replace } from "../dom";
import { highlight } from "../editor/language";
import type { Position, Snapshot } from "../engine/protocol";
import { download } from "../site";
import type { Progress } from "../work/progress";
import type { Course, Lesson } from "./types";

/** Opens files in the playground, as a project with that title. */
export type Opener = (title: string, snapshot: Snapshot, position?: Position) => void;

export interface Page {
  course: Course;
  progress: Progress;
  lesson?: Lesson;
  open: Opener;
}

export const addressOf = (lesson: Lesson) => `#course/${encodeURIComponent(lesson.folder)}`;

/** Splits an address such as #course/FOLDER/ANCHOR. */
export function partsOf(address: string): string[] {
  try {
    return address.split("/").map(decodeURIComponent);
  } catch {
    return address.split("/"); // it has a % that stands for itself
  }
}

export const exercisesOf = (lesson: Lesson) => lesson.blocks.flatMap(({ exercise }) => exercise ?? []);

/** The names of the exercises that the page can check. */
export const checkedIn = (lesson: Lesson) =>
  exercisesOf(lesson).flatMap(({ source }) => (source.Language === "prolog" ? source.Name : []));

/** The lesson's files less the starters, which are in the exercises' own editors. */
export function examplesOf(lesson: Lesson) {
  const starters = exercisesOf(lesson).map(({ file }) => file);
  return Object.fromEntries(Object.entries(lesson.files).filter(([name]) => !starters.includes(name)));
}

async function showText(title: string, address: string): Promise<void> {
  try {
    dialog(title, h("pre", { class: "listing", tabindex: 0 }, await (await download(address)).text()));
  } catch (error) {
    notify(`${title} could not be loaded (${messageOf(error)}).`);
  }
}

function enliven(page: Page, link: HTMLAnchorElement): void {
  const address = link.getAttribute("href") ?? "";
  const [kind, folder, file = ""] = partsOf(address);
  const lesson = page.course.lessons.find((l) => l.folder === folder);
  const words = link.textContent;
  if (kind === "#open" && lesson) {
    const open = () => page.open(lesson.title, { files: examplesOf(lesson), open: file, query: "" });
    link.replaceWith(button(words, open, { class: "link", title: "Open in the playground" }));
  } else if (kind === "playground" && link.pathname.endsWith(".txt")) {
    link.replaceWith(button(words, () => showText(words, address), { class: "link", "aria-haspopup": "dialog" }));
  } else if (kind !== "#course") Object.assign(link, { target: "_blank", rel: "noreferrer" });
}

/** html comes from the build, which lets through only the tags that shape text. */
export function prose(page: Page, html: string): DocumentFragment {
  const template = h("template");
  template.innerHTML = html;
  const content = document.importNode(template.content, true);
  for (const link of content.querySelectorAll<HTMLAnchorElement>("a[href]")) enliven(page, link);
  for (const code of content.querySelectorAll("code.language-prolog")) replace(code, highlight(code.textContent));
  for (const wide of content.querySelectorAll<HTMLElement>("pre, table")) wide.tabIndex = 0; // for keys to scroll
  return content;
}
