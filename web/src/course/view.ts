// The course: the list of lessons with the reader's progress, and one lesson at a time.
import { button, byId, count, h, messageOf, replace, reveal, type Child } from "../dom";
import { download, once } from "../site";
import { Progress } from "../work/progress";
import { store } from "../work/store";
import { drawExample } from "./example";
import { drawGoExercise, ExerciseView } from "./exercise";
import { ReadingPlace } from "./place";
import { addressOf, checkedIn, exercisesOf, partsOf, prose, type Opener, type Page } from "./prose";
import type { Block, Course, Lesson } from "./types";

const fetchCourse = once(async () => (await (await download(byId("course").dataset.address ?? "")).json()) as Course);

const namesIn = (course: Course) => course.lessons.flatMap(exercisesOf).map(({ source }) => source.Name);

export class CourseView {
  private readonly article = byId("lesson");
  private readonly place = new ReadingPlace(this.article);
  private readonly offers = h("div");
  private page?: Page;
  private exercises: ExerciseView[] = [];
  private refreshing = false;

  constructor(private readonly open: Opener) {
    store.watch(({ key }) => {
      if (this.refreshing || !/^2\/(course|deleted)\//.test(key)) return;
      this.refreshing = true;
      queueMicrotask(() => {
        this.refresh(); // once, after all the changes that belong together
        this.refreshing = false;
      });
    });
  }

  /** Shows what an address names: #course, #course/FOLDER or #course/FOLDER/ANCHOR. entry is its id in the history. */
  async show(address: string, entry: string): Promise<void> {
    let course: Course;
    try {
      course = await fetchCourse();
    } catch (error) {
      const again = button("Try again", () => this.show(address, entry));
      replace(this.article, h("p", {}, `The course could not be loaded (${messageOf(error)}). `, again));
      return;
    }
    if (location.hash !== address) return; // the reader has gone on meanwhile
    const [, folder, anchor] = partsOf(address);
    const lesson = course.lessons.find((l) => l.folder === folder);
    const isDrawn = this.page !== undefined && this.page.lesson === lesson;
    document.title = `${lesson?.title ?? course.title} – chessprolog`;
    if (!isDrawn) this.drawPage({ course, lesson, progress: Progress.of(course.title), open: this.open });
    if (this.place.follow(entry, address, isDrawn)) return;
    const anchors = [...this.article.querySelectorAll<HTMLElement>("[data-anchor]")];
    const target = anchor && anchors.find((element) => element.dataset.anchor?.toLowerCase() === anchor.toLowerCase());
    if (target) target.scrollIntoView();
    else for (const scroller of [this.article, window]) scroller.scrollTo(0, 0);
  }

  leave(): void {
    this.place.leave();
  }

  /** Shows what the store now has. */
  refresh(): void {
    const { page } = this;
    if (!page) return;
    page.progress.migrate(namesIn(page.course));
    for (const exercise of this.exercises) exercise.refresh();
    this.drawContents(page);
    replace(this.offers, ...page.progress.relatives.map((other) => this.offerWork(page, other)));
  }

  private drawPage(page: Page): void {
    const { course, lesson, progress } = page;
    for (const exercise of this.exercises) exercise.destroy();
    [this.page, this.exercises] = [page, []];
    progress.migrate(namesIn(course));
    const body = lesson ? lesson.blocks.map((block) => this.drawBlock(page, lesson, block)) : this.drawFront(page);
    replace(
      this.article,
      h("div", { class: "text" }, h("h1", {}, lesson?.title ?? course.title), this.offers, ...body),
    );
    (byId("contents") as HTMLDetailsElement).open = matchMedia("(min-width: 50rem)").matches || !lesson;
    this.refresh();
    const current = byId("lessons").querySelector("[aria-current]");
    if (current) reveal(current);
    this.article.focus({ preventScroll: true });
  }

  private drawFront(page: Page): Child[] {
    const { course, progress } = page;
    const isPassed = (name: string) => progress.isPassed(name);
    const next = course.lessons.find((lesson) => !checkedIn(lesson).every(isPassed)) ?? course.lessons[0];
    const verb = course.lessons.flatMap(checkedIn).some(isPassed) ? "Go on" : "Start";
    const start = next && h("a", { class: "button primary", href: addressOf(next) }, `${verb}: ${next.title}`);
    return [h("p", {}, start), prose(page, course.intro)];
  }

  private drawBlock(page: Page, lesson: Lesson, { prose: html = "", example, exercise }: Block): Child {
    if (example) return drawExample(example, lesson, this.open);
    if (!exercise) return prose(page, html);
    if (exercise.source.Language === "go") return drawGoExercise(exercise, page);
    const view = new ExerciseView(exercise, page);
    this.exercises.push(view);
    return view.element;
  }

  /**
   * A course that has moved, or has a new title, looks like another one. Only the reader knows whether it is.
   * The offer stands on the front page, and in the lessons until there is work here.
   */
  private offerWork({ course, lesson, progress }: Page, other: Progress): Child {
    const isBegun = (work: Progress, name: string) => work.get("answer", name) !== undefined || work.isPassed(name);
    const names = namesIn(course);
    const missing = names.filter((name) => isBegun(other, name) && !isBegun(progress, name));
    if (!missing.length || (lesson && names.some((name) => isBegun(progress, name)))) return undefined;
    const copy = () => {
      for (const name of names) progress.merge(name, other.workOn(name));
    };
    const exercises = count(missing.length, "exercise");
    const words = `This browser has work on ${exercises} of "${other.title}" at ${other.place}. `;
    return h(
      "p",
      { class: "old" },
      words,
      "If that is this course, ",
      button("copy it here", copy, { class: "link" }),
      ".",
    );
  }

  private drawContents({ course, lesson: current, progress }: Page): void {
    const passedOf = (names: string[]) => names.filter((name) => progress.isPassed(name)).length;
    const entry = (lesson: Lesson) => {
      const names = checkedIn(lesson);
      const done = passedOf(names);
      const style = done === names.length ? "tally true" : "tally";
      const tally = names.length > 0 && h("span", { class: style }, `${done}/${names.length}`);
      const attributes = { href: addressOf(lesson), "aria-current": lesson === current && "page" };
      return h("li", {}, h("a", attributes, h("span", {}, lesson.title), tally));
    };
    const all = course.lessons.flatMap(checkedIn);
    replace(
      byId("progress"),
      `Lessons: ${passedOf(all)} of ${all.length} exercises passed`,
      h("progress", { value: passedOf(all), max: all.length || 1, "aria-hidden": "true" }),
    );
    const front = h("li", {}, h("a", { href: "#course", "aria-current": !current && "page" }, course.title));
    replace(byId("lessons"), front, ...course.lessons.map(entry));
  }
}
