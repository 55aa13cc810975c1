// Files to and from the user's disk.
import { h } from "../dom";

const maxBytes = 2 << 20;

/** Decodes UTF-8, UTF-16 or Windows-1252, with any line ends. It returns nothing for what is not text. */
export function decode(bytes: Uint8Array): string | undefined {
  const [first, second] = bytes;
  let text: string;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) text = new TextDecoder("utf-16le").decode(bytes);
  else if ((first === 0xfe && second === 0xff) || (first === 0 && second))
    text = new TextDecoder("utf-16be").decode(bytes);
  else {
    try {
      text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch {
      text = new TextDecoder("windows-1252").decode(bytes);
    }
  }
  return text.includes("\0") ? undefined : text.replace(/\r\n?/g, "\n");
}

export async function readText(file: Blob, name: string): Promise<string> {
  if (file.size > maxBytes) throw new Error(`${name} is larger than 2 MB, which is the limit.`);
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text === undefined) throw new Error(`${name} is not a text file.`);
  return text;
}

export function save(name: string, data: BlobPart): void {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  h("a", { href, download: name.slice(name.lastIndexOf("/") + 1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
