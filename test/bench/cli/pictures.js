import { PNG } from 'pngjs';
import { SIZE } from '../scenes/setting.js';
import { sum } from './statistics.js';

// Engines round edges and shade differently, so pictures are compared by how much they cover and by the colour of
// each small block.
const BLOCK = 4;
const COVERAGE_TOLERANCE = 0.02;
const COLOR_TOLERANCE = 0.2;

function summarise(file) {
  const { data } = PNG.sync.read(Buffer.from(file));
  const blocks = new Array(3 * (SIZE / BLOCK) ** 2).fill(0);
  let covered = 0;
  for (let y = 0, at = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++, at += 4) {
      const block = Math.floor(y / BLOCK) * (SIZE / BLOCK) + Math.floor(x / BLOCK);
      for (let channel = 0; channel < 3; channel++) blocks[3 * block + channel] += data[at + channel];
      if (data[at] || data[at + 1] || data[at + 2]) covered++;
    }
  }
  return { blocks, covered };
}

/** Takes two PNG files. `coverage` and `color` are differences, as shares of the first. Two blank pictures differ. */
export function comparePictures(expectedFile, actualFile) {
  const expected = summarise(expectedFile);
  const actual = summarise(actualFile);
  const coverage = Math.abs(actual.covered / expected.covered - 1);
  const color = sum(expected.blocks.map((level, i) => Math.abs(level - actual.blocks[i]))) / sum(expected.blocks);
  return { coverage, color, same: coverage <= COVERAGE_TOLERANCE && color <= COLOR_TOLERANCE };
}
