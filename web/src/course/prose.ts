// The text of a lesson, with its links made to work on the site.
import { button, h, replace } from "../dom";
import { highlight } from "../editor/language";
import type { Position, Snapshot } from "../engine/protocol";
import type { Course, Lesson } from "./types";

/** Opens files in the playground, as a project with that title. */
export type Opener = (title: string, snapshot: Snapshot, position?: Position) => void;

export interface Page {
  course: Course;
  lesson?: Lesson;
  open: Opener;
}

export const addressOf = (lesson: Lesson, anchor = "") =>
  `#course/${encodeURIComponent(lesson.folder)}${anchor && `/${anchor}`}`;
export const exercisesOf = (lesson: Lesson) => lesson.blocks.filter((block) => block.kind === "exercise");
/** The anchor of a heading, as GitHub makes it. */
export const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

/** The lesson's files less the starters, which are in the exercises' own editors. */
export function examplesOf(lesson: Lesson) {
  const starters = exercisesOf(lesson).map(({ name }) => `${name}.pl`);
  return Object.fromEntries(Object.entries(lesson.files).filter(([name]) => !starters.includes(name)));
}

/** Finds what an address in the Markdown names: a lesson, and a file of it or "" for its page. */
function resolve({ course, lesson }: Page, address: string) {
  const url = new URL(address, `file:///course/${lesson ? `${encodeURIComponent(lesson.folder)}/` : ""}`);
  const [, top, folder, file = ""] = decodeURIComponent(url.pathname)
    .replace(/README\.md$/, "")
    .split("/");
  const inside = url.protocol === "file:" && top === "course";
  return { url, front: inside && !folder, target: inside ? course.lessons.find((l) => l.folder === folder) : undefined, file };
}

function mendLink(page: Page, link: HTMLAnchorElement): void {
  const { url, front, target, file } = resolve(page, link.getAttribute("href") ?? "");
  const exercise = target && exercisesOf(target).find(({ name }) => `${name}.pl` === file);
  if (/^(https?|mailto):$/.test(url.protocol)) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  else if (front) link.href = "#course";
  else if (target && !file) link.href = addressOf(target, url.hash.slice(1));
  else if (exercise) link.href = addressOf(target, `exercise-${exercise.name}`);
  else if (target && Object.hasOwn(target.files, file)) {
    const show = () =>
      page.open(target.title, { files: { ...examplesOf(target), [file]: target.files[file] ?? "" }, open: file, query: "" });
    link.replaceWith(button(link.textContent, show, { class: "link", title: "Open in the playground" }));
  } else link.replaceWith(...link.childNodes); // a page of the clone that the site does not have
}

/** html comes from the build, which lets no HTML of a lesson's own through. */
export function prose(page: Page, html: string): DocumentFragment {
  const template = h("template");
  template.innerHTML = html;
  const { content } = template;
  for (const link of content.querySelectorAll("a")) {
    try {
      mendLink(page, link);
    } catch {
      link.replaceWith(...link.childNodes); // it is no address at all
    }
  }
  for (const image of content.querySelectorAll("img")) {
    const name = image.getAttribute("src") ?? "";
    const text = name.endsWith(".svg") ? page.lesson?.files[name.replace(/^\.\//, "")] : undefined;
    if (text) image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
    else image.replaceWith(image.alt);
  }
  for (const code of content.querySelectorAll("code.language-prolog")) replace(code, highlight(code.textContent));
  for (const wide of content.querySelectorAll<HTMLElement>("pre, table")) wide.tabIndex = 0; // so that keys can scroll it
  for (const heading of content.querySelectorAll<HTMLElement>("h2, h3")) heading.dataset.anchor = anchorOf(heading.textContent);
  return content;
}
