// Asks the user for what a program wants to read.
import { button, h } from "../dom";
import { tokens } from "../editor/tokens";

/** A term has been begun in this text, and lacks its full stop. */
function isUnfinished(text: string): boolean {
  const last = [...tokens(text)].findLast(({ kind }) => kind !== "space" && kind !== "comment");
  return last !== undefined && last.kind !== "end";
}

export class Input {
  /** What has been typed for read/1, since anything else last asked for input. */
  private forTerms = "";

  /** send gets a line, or "" for the end of the input. */
  constructor(private readonly send: (text: string) => void) {}

  ask(wantsTerm: boolean): { words: string; form: HTMLElement; field: HTMLElement } {
    if (!wantsTerm) this.forTerms = "";
    const placeholder = wantsTerm ? "A term and a full stop" : "A line of text";
    const field = h("input", { "aria-label": "Input for the program", placeholder, autocapitalize: "off" });
    const end = () => {
      this.forTerms = "";
      this.send("");
    };
    const form = h(
      "form",
      { class: "row input" },
      field,
      h("button", { class: "primary" }, "Send"),
      button("End of input", end),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (wantsTerm) this.forTerms += `${field.value}\n`;
      this.send(`${field.value}\n`);
    });
    const words = isUnfinished(this.forTerms)
      ? "read/1 is waiting for the full stop that ends the term. Type the rest, or just a full stop."
      : "The program is waiting for input.";
    return { words, form, field };
  }
}
