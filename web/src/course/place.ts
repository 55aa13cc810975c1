// The reader's place in a lesson, for each entry of the browser's history. A place is a block of the text and a
// distance into it, since the blocks above may be of another height when the lesson is next drawn.
import { tab } from "../work/tab";

export class ReadingPlace {
  private entry?: { id: string; address: string };
  private last?: string;

  constructor(private readonly article: HTMLElement) {
    history.scrollRestoration = "manual";
    addEventListener("scroll", () => this.note(), { capture: true, passive: true });
  }

  /** Goes to where the reader was in an entry, and reports whether there is such a place. */
  follow(id: string, address: string, isSameLesson: boolean): boolean {
    const isBackFromPlayground = isSameLesson && !this.entry;
    const place = tab.get(`place/${id}`) ?? (isBackFromPlayground ? this.last : undefined);
    this.entry = { id, address };
    const [index = -1, distance = 0] = place?.split(" ").map(Number) ?? [];
    const block = this.blocks[index];
    if (!block) return false;
    this.scroller.scrollBy(0, block.getBoundingClientRect().top - this.top + distance);
    return true;
  }

  leave(): void {
    this.entry = undefined;
  }

  private get blocks(): Element[] {
    return [...(this.article.firstElementChild?.children ?? [])];
  }

  /** In a narrow window the whole page scrolls. */
  private get scroller(): HTMLElement | Window {
    return this.article.scrollHeight > this.article.clientHeight + 1 ? this.article : window;
  }

  private get top(): number {
    return this.scroller === window ? 0 : this.article.getBoundingClientRect().top;
  }

  private note(): void {
    if (this.entry?.address !== location.hash) return;
    const { blocks, top } = this;
    const index = blocks.findIndex((block) => block.getBoundingClientRect().bottom > top);
    this.last = `${index} ${top - (blocks[index]?.getBoundingClientRect().top ?? top)}`;
    tab.set(`place/${this.entry.id}`, this.last);
  }
}
