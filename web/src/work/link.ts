// Share links: #share=VERSION.DATA, where DATA is a Snapshot as JSON, deflated, in base64url.
import type { Snapshot } from "../engine/protocol";
import { isSnapshot } from "./project";

export const linkPrefix = "#share=";
const version = "1";
const maxBytes = 1 << 20;
const maxFiles = 100;

class LinkError extends Error {}

/** Reads a stream up to the limit, which a short link could otherwise pass a thousandfold. */
async function through(
  bytes: Uint8Array<ArrayBuffer>,
  codec: CompressionStream | DecompressionStream,
): Promise<Uint8Array> {
  let total = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      if ((total += chunk.length) > maxBytes) next.error(new RangeError());
      else next.enqueue(chunk);
    },
  });
  try {
    return new Uint8Array(
      await new Response(new Blob([bytes]).stream().pipeThrough(codec).pipeThrough(limit)).arrayBuffer(),
    );
  } catch (error) {
    throw total > maxBytes ? new LinkError("This link holds more than 1 MB, which is the limit.") : error;
  }
}

export async function writeLink(snapshot: Snapshot): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(snapshot));
  if (json.length > maxBytes || Object.keys(snapshot.files).length > maxFiles) {
    throw new LinkError(`A link holds at most 1 MB and ${maxFiles} files. Save the files, and send those.`);
  }
  const packed = await through(json, new CompressionStream("deflate"));
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return `${linkPrefix}${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function readLink(fragment: string): Promise<Snapshot> {
  const [stated = "", data = ""] = fragment.slice(linkPrefix.length).split(".");
  if (stated !== version && /^\d{1,9}$/.test(stated)) {
    throw new LinkError(`This link is of version ${stated}, and this playground reads version ${version}.`);
  }
  try {
    const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const value: unknown = JSON.parse(
      new TextDecoder().decode(await through(packed, new DecompressionStream("deflate"))),
    );
    if (stated === version && isSnapshot(value) && Object.keys(value.files).length <= maxFiles) return value;
  } catch (error) {
    if (error instanceof LinkError) throw error;
  }
  throw new LinkError("This link is damaged. It may have been cut short when it was copied.");
}
