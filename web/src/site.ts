import type { Sample } from "./engine/protocol";

/** The build fills this in: the addresses of the other files, and the sample programs. */
declare const SITE: { engine: string; worker: string; manual: string; samples: Sample[] };

export const site = SITE;

export async function download(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
  return response;
}

/** Returns a function that starts the work once, and again only if it failed. */
export function once<T>(work: () => Promise<T>): () => Promise<T> {
  let started: Promise<T> | undefined;
  return () =>
    (started ??= work().catch((error: unknown) => {
      started = undefined;
      throw error;
    }));
}
