// Turns the course, as the Go package lesson reads it, into what the page shows.
import MarkdownIt from "markdown-it";
import type { Block, Course } from "../src/course/types";

interface SourceBlock {
  Markdown: string;
  Example: { Files: string[] | null; Queries: { Goal: string; Reply: string }[] | null } | null;
  Exercise:
    | (Record<"Name" | "Title" | "Folder" | "Task" | "Starter" | "Tests" | "Solution", string> & { Hints: string[] | null })
    | null;
}

export interface SourceCourse {
  Title: string;
  Intro: string;
  Lessons: { Folder: string; Title: string; Blocks: SourceBlock[] | null; Files: { Name: string; Text: string }[] | null }[];
}

// With html off, whatever a lesson says stays text, so the page can insert the result as it is.
const markdown = new MarkdownIt({ html: false });

function renderBlock({ Markdown, Example, Exercise }: SourceBlock): Block {
  if (Exercise) {
    return {
      kind: "exercise",
      name: Exercise.Name,
      title: Exercise.Title,
      folder: Exercise.Folder,
      task: markdown.render(Exercise.Task),
      hints: (Exercise.Hints ?? []).map((hint) => markdown.render(hint)),
      starter: Exercise.Starter,
      tests: Exercise.Tests,
      solution: Exercise.Solution,
    };
  }
  if (Example) {
    const queries = (Example.Queries ?? []).map(({ Goal, Reply }) => ({ goal: Goal, reply: Reply }));
    return { kind: "example", load: Example.Files ?? [], queries };
  }
  return { kind: "prose", html: markdown.render(Markdown) };
}

export function renderCourse(course: SourceCourse): Course {
  return {
    title: course.Title,
    intro: markdown.render(course.Intro),
    lessons: course.Lessons.map((lesson) => ({
      folder: lesson.Folder,
      title: lesson.Title,
      blocks: (lesson.Blocks ?? []).map(renderBlock),
      files: Object.fromEntries(
        (lesson.Files ?? []).filter((file) => file.Name !== "README.md").map((file) => [file.Name, file.Text]),
      ),
    })),
  };
}
