import { PNG } from 'pngjs';
import { sum } from './statistics.js';

// Engines agree closely on which pixels are covered, but shade them differently, so colour is compared over blocks.
const BLOCK = 4;
const TOLERANCE = { coverage: 0.01, color: 0.1 };
const TOLERANCE_BY_SCENE = {
  // Each cube is smaller than a pixel, and WebGL2 rounds its corners another way when it draws upside down.
  instanced: { coverage: 0.03 },
  // Diptych blends in linear light, and most peers after encoding.
  transparent: { color: 0.2 },
  // The chair is dark, and its sheen is a few levels brighter in Diptych.
  product: { color: 0.15 },
};

function summarise(file) {
  const { data, width: size } = PNG.sync.read(Buffer.from(file));
  const blocks = new Array(3 * (size / BLOCK) ** 2).fill(0);
  const covered = [];
  for (let y = 0, at = 0; y < size; y++) {
    for (let x = 0; x < size; x++, at += 4) {
      const block = Math.floor(y / BLOCK) * (size / BLOCK) + Math.floor(x / BLOCK);
      for (let channel = 0; channel < 3; channel++) blocks[3 * block + channel] += data[at + channel];
      covered.push(Math.sign(data[at] + data[at + 1] + data[at + 2]));
    }
  }
  return { blocks, covered };
}

const distance = (expected, actual) => sum(expected.map((value, i) => Math.abs(value - actual[i]))) / sum(expected);

/** Takes two PNG files. `coverage` and `color` are differences, as shares of the first. Two blank pictures differ. */
export function comparePictures(expectedFile, actualFile, scene) {
  const [expected, actual] = [expectedFile, actualFile].map(summarise);
  const coverage = distance(expected.covered, actual.covered);
  const color = distance(expected.blocks, actual.blocks);
  const most = { ...TOLERANCE, ...TOLERANCE_BY_SCENE[scene] };
  return { coverage, color, same: coverage <= most.coverage && color <= most.color };
}
