// All of a student's work as one file, to outlive a browser's storage or to go to another browser.
import { count } from "../dom";
import type { Snapshot } from "../engine/protocol";
import { bin, isDeleted, type Deleted } from "./bin";
import { isCourseRoot, kinds, Progress, type Work } from "./progress";
import { isSnapshot, Project } from "./project";

const format = "chessprolog-work";
const version = 1;
const maxBytes = 50 << 20;

interface Backup {
  format: string;
  version: number;
  projects: Record<string, Snapshot>;
  /** By the root of the course's keys, and then by exercise. */
  courses: Record<string, Record<string, Work>>;
  deleted: Deleted[];
}

export function writeBackup(): string {
  const workIn = (course: Progress) => Object.fromEntries(course.names.map((name) => [name, course.workOn(name)]));
  const backup: Backup = {
    format,
    version,
    projects: Object.fromEntries(Project.all().map((project) => [project.name, project.snapshot])),
    courses: Object.fromEntries(Progress.all().map((course) => [course.root, workIn(course)])),
    deleted: bin.items,
  };
  return JSON.stringify(backup, undefined, 1);
}

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const every = (value: unknown, test: (item: unknown) => boolean) =>
  isRecord(value) && Object.values(value).every(test);
const isWork = (work: unknown) => isRecord(work) && kinds.every((kind) => typeof (work[kind] ?? "") === "string");

function isBackup(value: unknown): value is Backup {
  const { projects, courses, deleted } = value as Record<string, unknown>;
  const hasCourses = isRecord(courses) && Object.keys(courses).every(isCourseRoot);
  const hasWork = every(courses, (course) => every(course, isWork));
  const hasBin = Array.isArray(deleted) && deleted.every(isDeleted);
  return every(projects, isSnapshot) && hasCourses && hasWork && hasBin;
}

/** Reads a file that {@link writeBackup} has written. It throws what is wrong with any other. */
export async function readBackup(file: File): Promise<Backup> {
  if (file.size > maxBytes) throw new Error(`${file.name} is larger than 50 MB, which is the limit.`);
  const text = await file.text();
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    if (text.includes(format)) throw new Error(`${file.name} is damaged. It may have been cut short.`);
  }
  if (!isRecord(value) || value.format !== format) {
    throw new Error(`${file.name} was not made by "Save all my work". To add a program to a project, use Open.`);
  }
  if (value.version !== version) {
    throw new Error(
      `${file.name} is of version ${JSON.stringify(value.version)}, and this playground reads version 1.`,
    );
  }
  if (!isBackup(value)) throw new Error(`${file.name} is damaged.`);
  return value;
}

/** Adds a backup to the work that is here, and replaces nothing. It returns the projects, and words on what it did. */
export function restoreBackup({ projects, courses, deleted }: Backup): { restored: Project[]; report: string } {
  for (const item of deleted) bin.keep(item, item.id);
  const remarks = [];
  const restored = [];
  for (const [name, snapshot] of Object.entries(projects)) {
    const project = Project.restore(name, snapshot);
    if (project.name !== name) remarks.push(`The file's ${name} differs from the one here, so it is ${project.name}.`);
    restored.push(project);
  }
  const exercises = new Set<string>();
  for (const [root, course] of Object.entries(courses)) {
    const progress = new Progress(root);
    for (const [name, work] of Object.entries(course)) {
      progress.merge(name, work);
      exercises.add(name);
      const differs = work.answer !== undefined && work.answer !== progress.get("answer", name);
      if (differs) remarks.push(`${name}.pl has another answer here, so the file's is under "Earlier answers".`);
    }
  }
  const work = `the work on ${count(exercises.size, "exercise")}`;
  const summary = `Restored ${count(restored.length, "project")} and ${work}.`;
  return { restored, report: [summary, ...remarks].join(" ") };
}
