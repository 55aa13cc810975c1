// The course: the list of lessons with the reader's progress, and one lesson at a time.
import { button, byId, h, messageOf, replace } from "../dom";
import { download, once, site } from "../site";
import { store } from "../work/store";
import { drawExample } from "./example";
import { ExerciseView, isPassed } from "./exercise";
import { addressOf, exercisesOf, prose, type Opener, type Page } from "./prose";
import type { Course, Lesson } from "./types";

const fetchCourse = once(async () => (await (await download(site.course)).json()) as Course);

export class CourseView {
  private readonly article = byId("lesson");
  private page?: Page;
  private exercises: ExerciseView[] = [];

  constructor(private readonly open: Opener) {
    store.watch((key) => {
      if (!/^(answer|hints|passed)\//.test(key)) return;
      for (const exercise of this.exercises) exercise.refresh();
      this.drawContents();
    });
  }

  /** Shows what an address names: #course, #course/FOLDER or #course/FOLDER/ANCHOR. */
  async show(address: string): Promise<void> {
    let course: Course;
    try {
      course = await fetchCourse();
    } catch (error) {
      replace(
        this.article,
        h(
          "p",
          {},
          `The course could not be loaded (${messageOf(error)}). `,
          button("Try again", () => this.show(address)),
        ),
      );
      return;
    }
    const [, folder, anchor] = address.split("/");
    const lesson = course.lessons.find((l) => encodeURIComponent(l.folder) === folder);
    document.title = `${lesson?.title ?? course.title} – chessprolog`;
    if (!this.page || this.page.lesson !== lesson) {
      this.page = { course, lesson, open: this.open };
      this.drawPage(this.page);
      this.drawContents();
      this.article.focus({ preventScroll: true });
      this.article.scrollTop = 0;
      scrollTo(0, 0);
    }
    const anchors = [...this.article.querySelectorAll<HTMLElement>("[data-anchor]")];
    anchors.find((element) => encodeURIComponent(element.dataset.anchor ?? "") === anchor)?.scrollIntoView();
  }

  private drawPage(page: Page): void {
    const { course, lesson } = page;
    for (const exercise of this.exercises) exercise.destroy();
    this.exercises = [];
    const text = h("div", { class: "text" }, h("h1", {}, lesson?.title ?? course.title));
    if (!lesson) {
      const next = course.lessons.find((l) => !exercisesOf(l).every(isPassed)) ?? course.lessons[0];
      const begun = course.lessons.flatMap(exercisesOf).some(isPassed);
      if (next)
        text.append(
          h("p", {}, h("a", { class: "button primary", href: addressOf(next) }, `${begun ? "Go on" : "Start"}: ${next.title}`)),
        );
      text.append(prose(page, course.intro));
    } else {
      for (const block of lesson.blocks) {
        if (block.kind === "prose") text.append(prose(page, block.html));
        else if (block.kind === "example") text.append(drawExample(block, lesson, this.open));
        else {
          const exercise = new ExerciseView(block, page, () => this.drawContents());
          this.exercises.push(exercise);
          text.append(exercise.element);
        }
      }
    }
    replace(this.article, text);
    (byId("contents") as HTMLDetailsElement).open = matchMedia("(min-width: 50rem)").matches || !lesson;
  }

  private drawContents(): void {
    if (!this.page) return;
    const { course, lesson: current } = this.page;
    const all = course.lessons.flatMap(exercisesOf);
    const passed = all.filter(isPassed).length;
    const entry = (lesson: Lesson) => {
      const exercises = exercisesOf(lesson);
      const done = exercises.filter(isPassed).length;
      const tally =
        exercises.length > 0 &&
        h("span", { class: done === exercises.length ? "tally true" : "tally" }, `${done}/${exercises.length}`);
      return h(
        "li",
        {},
        h("a", { href: addressOf(lesson), "aria-current": lesson === current && "page" }, h("span", {}, lesson.title), tally),
      );
    };
    replace(
      byId("progress"),
      `Lessons: ${passed} of ${all.length} exercises passed`,
      h("progress", { value: passed, max: all.length || 1, "aria-hidden": "true" }),
    );
    const front = h("li", {}, h("a", { href: "#course", "aria-current": !current && "page" }, course.title));
    replace(byId("lessons"), front, ...course.lessons.map(entry));
  }
}
