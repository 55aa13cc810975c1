// The course as the build writes it. The fields intro, html, task and hints hold HTML.
import type { Files } from "../engine/protocol";

export interface Course {
  title: string;
  intro: string;
  lessons: Lesson[];
}

export interface Lesson {
  folder: string;
  title: string;
  blocks: Block[];
  files: Files;
}

export type Block = { kind: "prose"; html: string } | Example | Exercise;

export interface Example {
  kind: "example";
  load: string[];
  queries: { goal: string; reply: string }[];
}

export interface Exercise {
  kind: "exercise";
  name: string;
  title: string;
  folder: string;
  task: string;
  hints: string[];
  starter: string;
  tests: string;
  solution: string;
}
