/** Lines, and how each goes on at its ends. All numbers are those of vertices. */
export interface LineLinks {
  /** The start and the end of each line that has any length. */
  readonly ends: Uint32Array;
  /** Where the line before each one starts, and where the line after it ends. Where there is none, its own end. */
  readonly before: Uint32Array;
  readonly after: Uint32Array;
}

/** Links each line to the next in the list, and the last to the first, where they meet. Gives nothing if none do. */
export function linkLines(positions: Float32Array, lines: Uint32Array): LineLinks | undefined {
  const meet = (a: number, b: number): boolean =>
    positions[3 * a] === positions[3 * b] &&
    positions[3 * a + 1] === positions[3 * b + 1] &&
    positions[3 * a + 2] === positions[3 * b + 2];

  const ends = lines.filter((vertex, i) => !meet(vertex, lines[i ^ 1]));
  const count = ends.length / 2;
  const before = new Uint32Array(count);
  const after = new Uint32Array(count);
  let anyMeet = false;
  for (let line = 0; line < count; line++) {
    const next = (line + 1) % count;
    // Two lines that make a loop lie on each other, and each would leave its pixels to the other.
    const isJoined = (next > 0 || count > 2) && meet(ends[2 * line + 1], ends[2 * next]);
    after[line] = isJoined ? ends[2 * next + 1] : ends[2 * line + 1];
    before[next] = isJoined ? ends[2 * line] : ends[2 * next];
    anyMeet ||= isJoined;
  }
  return anyMeet ? { ends, before, after } : undefined;
}
