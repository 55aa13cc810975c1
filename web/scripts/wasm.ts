// Go's linker splits the program's data into 100,000 segments, to leave out runs of zeros. Their
// headers compress far worse than zeros do, so one segment makes the download smaller.

const dataSection = 11;
const segmentStart = [0, 0x41]; // active in memory 0, at i32.const
const endOfOffset = 0x0b;

/** Writes a number below 2³¹ as five bytes of LEB128, which are right whether read as signed or as unsigned. */
const leb = (n: number) => [0, 7, 14, 21].map((shift) => ((n >> shift) & 0x7f) | 0x80).concat(n >> 28);

/** Returns a WebAssembly module that fills its memory as this one does, from one data segment. */
export function mergeData(module: Buffer): Buffer {
  let at = 8; // past the magic number and the version
  const number = () => {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7)
      value += ((byte = module.readUInt8(at++)) & 0x7f) * 2 ** shift;
    return value;
  };
  let start = at;
  while (module.readUInt8(at++) !== dataSection) {
    const size = number();
    start = at += size;
  }
  number();
  const segments = Array.from({ length: number() }, () => {
    if (!segmentStart.every((byte) => module[at++] === byte))
      throw new Error("error: Go has written a data segment of a new kind");
    const offset = number();
    at++;
    const size = number();
    return { offset, bytes: module.subarray(at, (at += size)) };
  });
  const memory = Buffer.alloc(segments.reduce((end, { offset, bytes }) => Math.max(end, offset + bytes.length), 0));
  for (const { offset, bytes } of segments) memory.set(bytes, offset);
  const head = [1, ...segmentStart, 0, endOfOffset, ...leb(memory.length)];
  const section = Buffer.from([dataSection, ...leb(head.length + memory.length), ...head]);
  return Buffer.concat([module.subarray(0, start), section, memory, module.subarray(at)]);
}
