// Finds where a line of an earlier version of a file is now.

const indexesOf = (lines: string[], wanted: string | undefined) =>
  lines.flatMap((line, i) => (line === wanted ? [i] : []));

/** Lines count from 1. It returns nothing if the line has been changed, or if it could be one of several. */
export function relocate(line: number, before: string, now: string): number | undefined {
  const [old, current] = [before.split("\n"), now.split("\n")];
  const index = Math.min(line, old.length) - 1;
  const shift = current.length - old.length;
  if (old.slice(0, index + 1).every((text, i) => text === current[i])) return index + 1;
  if (old.slice(index).every((text, i) => text === current[index + shift + i])) return index + shift + 1;

  const [were, are] = [indexesOf(old, old[index]), indexesOf(current, old[index])];
  const found = were.length === are.length ? are[were.indexOf(index)] : undefined;
  return found === undefined ? undefined : found + 1;
}
