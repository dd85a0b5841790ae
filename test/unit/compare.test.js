import { comparePictures, failedProbes } from '../conformance/compare';

/** A grey picture of 32×32 pixels. */
function paint(level) {
  const data = new Uint8ClampedArray(32 * 32 * 4).fill(255);
  for (let pixel = 0; pixel < 32 * 32; pixel++) data.fill(level(pixel % 32, pixel >> 5), 4 * pixel, 4 * pixel + 3);
  return { width: 32, height: 32, data };
}

const edgeAt = (column) => paint((x) => (x < column ? 0 : 200));

test('one pixel may differ by 2/255 but not by 3/255', () => {
  const spot = (level) => paint((x, y) => (x === 5 && y === 7 ? level : 0));
  expect(comparePictures(spot(0), spot(2)).failure).toBeUndefined();
  expect(comparePictures(spot(0), spot(3)).failure).toBe('1 of 1024 pixels differ, by up to 3/255 at (5, 7)');
});

test('the edge tolerance lets an edge move by one pixel but not by two', () => {
  expect(comparePictures(edgeAt(16), edgeAt(17), true).failure).toBeUndefined();
  expect(comparePictures(edgeAt(16), edgeAt(18), true).strays).toBe(64 / 1024);
});

test('the edge tolerance does not excuse a flat area of the wrong shade', () => {
  expect(comparePictures(paint(() => 100), paint(() => 109), true).strays).toBe(1);
});

test('a probe outside the picture fails', () => {
  expect(failedProbes(edgeAt(16), [{ at: [32, 0], is: [0, 0, 0], why: 'the edge' }])).toEqual([
    'the edge: (32, 0) is not a pixel of the 32×32 picture',
  ]);
});
