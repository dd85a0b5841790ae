/** A TrueType font whose one letter, A, is a solid square of one em: text whose pixels can be worked out in advance. */

const EM = 1000;
/** The square stands this far above the baseline, and the rest of it below. */
const ASCENT = 800;
const DESCENT = ASCENT - EM;

const zeros = (count: number): number[] => new Array<number>(count).fill(0);
const long = (value: number): number[] => [value >>> 16, value & 0xffff];

/** Each table as 16-bit words, in the order of their tags. Glyph 0 is empty. */
function tables(): Record<string, number[]> {
  const letter = 'A'.charCodeAt(0);
  const box = [0, DESCENT, EM, ASCENT];
  const onCurve = 0x0101;
  return {
    'OS/2': [1, EM, 400, 5, ...zeros(27), 0x40, letter, letter, ASCENT, DESCENT, 0, ASCENT, -DESCENT, 0, 1, 0, 0],
    cmap: [0, 1, 3, 1, ...long(12), 4, 32, 0, 4, 4, 1, 0, letter, 0xffff, 0, letter, 0xffff, 1 - letter, 1, 0, 0],
    glyf: [1, ...box, 3, 0, onCurve, onCurve, 0, 0, EM, 0, DESCENT, EM, 0, -EM, 0],
    head: [1, 0, 1, 0, 0, 0, ...long(0x5f0f3cf5), 0, EM, ...zeros(8), ...box, 0, 1, 2, 0, 0],
    hhea: [1, 0, ASCENT, DESCENT, 0, EM, 0, 0, EM, 1, ...zeros(7), 2],
    hmtx: [EM, 0, EM, 0],
    loca: [0, 0, 18],
    maxp: [1, 0, 2, 4, 1, 0, 0, 1, ...zeros(8)],
    name: [0, 1, 18, 3, 1, 0x409, 1, 2, 0, letter],
    post: [3, ...zeros(15)],
  };
}

export function blockFont(): ArrayBuffer {
  const entries = Object.entries(tables());
  const directory = [1, 0, entries.length, 128, 3, 16 * entries.length - 128];
  const body: number[] = [];
  for (const [tag, words] of entries) {
    const tagWords = [0, 2].map((i) => (tag.charCodeAt(i) << 8) | tag.charCodeAt(i + 1));
    directory.push(...tagWords, 0, 0, ...long(12 + 16 * entries.length + 2 * body.length), ...long(2 * words.length));
    body.push(...words, ...zeros(words.length % 2));
  }
  return Uint8Array.from([...directory, ...body].flatMap((word) => [word >> 8, word])).buffer;
}
