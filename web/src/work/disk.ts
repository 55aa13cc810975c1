// Files to and from the user's disk.
import { h } from "../dom";
import { tokens } from "../editor/tokens";

const maxBytes = 2 << 20;

/** A file is UTF-8, or UTF-16 by its mark. The standard of PGN and EPD is Latin-1, so those may be that too. */
function encodingOf(bytes: Uint8Array, name: string): string {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  return /\.(pgn|epd)$/i.test(name) && !isUtf8(bytes) ? "latin1" : "utf-8";
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** A decoder gives this for a byte that it cannot read. */
const stray = "\ufffd";

/** Returns the first line that has a stray outside a comment, or 0. */
function garbledLine(text: string): number {
  for (const token of tokens(text)) {
    if (token.kind !== "comment" && token.text.includes(stray)) return text.slice(0, token.from).split("\n").length;
  }
  return 0;
}

export async function readText(file: Blob, name: string): Promise<string> {
  if (file.size > maxBytes) throw new Error(`${name} is larger than 2 MB, which is the limit.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = encodingOf(bytes, name);
  const text = new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
  if (text.includes("\0")) throw new Error(`${name} is not a text file, or is UTF-16 without its byte-order mark.`);
  const line = encoding === "utf-8" && !isUtf8(bytes) && garbledLine(text);
  if (line) throw new Error(`Line ${line} of ${name} is not UTF-8. Save the file as UTF-8, and open it again.`);
  return text;
}

export function save(name: string, data: BlobPart): void {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  h("a", { href, download: name.slice(name.lastIndexOf("/") + 1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
