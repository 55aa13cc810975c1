// The course as web/site writes it. The fields intro, prose, task and hints hold HTML.
import type { ExerciseSource, Files } from "../engine/protocol";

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

/** It has one of its fields. */
export interface Block {
  prose?: string;
  example?: Example;
  exercise?: Exercise;
}

export interface Example {
  load: string[];
  queries: { goal: string; reply: string }[];
}

export interface Exercise {
  file: string;
  task: string;
  hints: string[];
  anchor: string;
  /** Its tests run without the chess predicates. */
  bare: boolean;
  /** The files of the lesson that an answer may load and read. */
  handOuts: string[];
  source: ExerciseSource;
}
