import { Labels, Sprites, Ui } from 'diptych';
import { pixelAt } from '../compare';
import { BLUE, GREEN, probe } from '../expected';
import { at, everyFrame, tile } from '../props';
import type { ConformanceScene, Picture } from '../scene';

/** Joining, both directions, clusters and ideographs. A machine without a font for one shows its own stand-in. */
const LINES = ['Waffle AV', 'abc مرحبا 12', '👩‍👩‍👧🇯🇵漢字'];

/** The lines as this browser's own 2D canvas draws them, white on black, so that no scene depends on a font. */
function drawnByCanvas({ width, height }: Picture, ratio: number): Picture {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  context.scale(ratio, ratio);
  context.font = '14px sans-serif';
  context.fillStyle = '#fff';
  LINES.forEach((line, i) => context.fillText(line, 4, 20 + 22 * i));
  const picture = context.getImageData(0, 0, width, height);
  picture.data.forEach((value, i, data) => void (i % 4 < 3 && (data[i] = (value * data[i | 3]) / 255)));
  return picture;
}

/** The box around the pixels of a band of rows in which one channel is lit. */
function inkOf(picture: Picture, channel: number, top: number, bottom: number): { middle: number; width: number; count: number } {
  let left = Infinity, right = -Infinity, count = 0;
  for (let y = top; y < bottom; y++) {
    for (let x = 0; x < picture.width; x++) {
      if (pixelAt(picture, x, y)[channel] < 128) continue;
      left = Math.min(left, x);
      right = Math.max(right, x + 1);
      count++;
    }
  }
  return { middle: (left + right) / 2, width: right - left, count };
}

function checkNear(what: string, actual: number, expected: number, within: number): void {
  if (!(Math.abs(actual - expected) <= within)) throw new Error(`${what} is ${actual}, expected ${expected}`);
}

export const scenes: ConformanceScene[] = [
  {
    name: 'text/as-the-browser-draws-it',
    size: [96, 72],
    options: { pixelRatio: 1.5 },
    build(renderer) {
      const ui = new Ui(renderer);
      return () => {
        ui.text(LINES.join('\n'), { position: [4, 20], size: 14, lineHeight: 22 / 14, verticalAlign: 'baseline' });
        ui.text('Unsound', { position: [NaN, 20] });
        renderer.render([]);
      };
    },
    probes: [],
    check(picture) {
      const expected = drawnByCanvas(picture, 1.5);
      if (inkOf(expected, 0, 0, 36).count < 20) throw new Error('the browser drew no text to compare with');
      for (let y = 0; y < picture.height; y++) {
        for (let x = 0; x < picture.width; x++) {
          for (let i = 0; i < 3; i++) checkNear(`(${x}, ${y})`, pixelAt(picture, x, y)[i], pixelAt(expected, x, y)[i], 2);
        }
      }
    },
  },
  {
    name: 'text/order-alignment-and-labels',
    size: [96, 144],
    build: everyFrame((scene, renderer) => {
      const ui = new Ui(renderer), labels = new Labels(renderer), sprites = new Sprites(renderer);
      const red = { size: 16, color: '#f00', weight: 'bold' } as const;
      const row = (index: number): { min: number[]; max: number[] } => ({ min: [0, 24 * index], max: [96, 24 * index + 24] });
      scene.add(tile('#00f', at(16, 132), 24));
      return () => {
        ui.rect({ ...row(0), color: '#00f' });
        ui.text('HH', { ...red, position: [48, 2], align: 'center' });
        ui.text('HH', { ...red, position: [4, 26] });
        ui.rect({ ...row(1), color: '#0f0' });
        ui.pushClip({ min: [0, 48], max: [48, 72] });
        ui.text('HH', { ...red, position: [48, 50], align: 'center', z: 1 });
        ui.popClip();
        ui.rect({ ...row(2), color: '#00f' });

        sprites.draw({ position: at(48, 84), size: [96, 24], color: '#00f' });
        labels.text('HH', { ...red, position: at(48, 84) });
        labels.text('HH', { ...red, position: at(48, 108), units: 'pixels' });
        labels.text('H', { ...red, position: at(16, 132, -5) });
        labels.text('H', { ...red, position: at(64, 132) });
        sprites.draw({ position: at(64, 132), size: 24, color: '#0f0' });
      };
    }),
    probes: [probe(16, 132, BLUE, 'a quad hides a label'), probe(64, 132, GREEN, 'a later sprite covers a label')],
    check(picture) {
      const [centred, covered, clipped, inWorld, inPixels, hidden] = [0, 1, 2, 3, 4, 5].map((i) => inkOf(picture, 0, 24 * i, 24 * i + 24));
      checkNear('the middle of centred text', centred.middle, 48, 1.5);
      checkNear('text under a later rect', covered.count, 0, 0);
      checkNear('the right end of clipped text', clipped.middle + clipped.width / 2, 46, 2);
      for (const [what, label] of [['world units', inWorld], ['pixels', inPixels]] as const) {
        checkNear(`the middle of a label in ${what}`, label.middle, 48, 1.5);
        checkNear(`the width of a label in ${what}`, label.width, centred.width, 2);
      }
      checkNear('hidden labels', hidden.count, 0, 0);
    },
  },
];
