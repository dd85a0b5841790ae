import { Labels, Scene, Sprites, Ui, type Corners } from 'diptych';
import { blockFont } from '../block-font';
import { pixelAt } from '../compare';
import { BLACK, BLUE, GREEN, probe, RED, WHITE } from '../expected';
import { at, pixelCamera, tile } from '../props';
import type { ConformanceScene, Picture } from '../scene';

/** Joining, both directions, clusters and ideographs. A machine without a font for one shows its own stand-in. */
const LINES = ['Waffle AV', 'abc مرحبا 12', '👩‍👩‍👧🇯🇵漢字'];
/** Emoji joined into one, a flag, a combining mark, Hangul jamo and a Devanagari conjunct. */
const CLUSTERS = ['👩‍👩‍👧', '🇯🇵', 'e\u0301', '\u1112\u1161\u11ab', 'क्षि'];

/** The lines as this browser's own 2D canvas draws them, white on black, so that no scene depends on a font. */
function drawnByCanvas({ width, height }: Picture, ratio: number): Picture {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.scale(ratio, ratio);
  context.font = '14px sans-serif';
  context.fillStyle = '#fff';
  LINES.forEach((line, i) => context.fillText(line, 4, 20 + 22 * i));
  const picture = context.getImageData(0, 0, width, height);
  picture.data.forEach((value, i, data) => void (i % 4 < 3 && (data[i] = (value * data[i | 3]) / 255)));
  return picture;
}

let faces = 0;

/** A family that the page has yet to meet. */
function blockFace(): FontFace {
  return new FontFace(`Block${++faces}`, blockFont());
}

export const scenes: ConformanceScene[] = [
  {
    name: 'text/as-the-browser-draws-it',
    needsPage: true,
    size: [96, 72],
    options: { pixelRatio: 1.5 },
    perBrowser: true,
    build(renderer) {
      const ui = new Ui(renderer);
      return () => {
        ui.text(LINES.join('\n'), { position: [4, 20], size: 14, lineHeight: 22 / 14, verticalAlign: 'baseline' });
        ui.text('Invalid', { position: [NaN, 20] });
        renderer.render([]);
      };
    },
    probes: [],
    check(picture) {
      const expected = drawnByCanvas(picture, 1.5);
      if (!expected.data.includes(255)) throw new Error('the browser drew no text to compare with');
      for (let y = 0; y < picture.height; y++) {
        for (let x = 0; x < picture.width; x++) {
          const ours = pixelAt(picture, x, y), theirs = pixelAt(expected, x, y);
          if ([0, 1, 2].every((i) => Math.abs(ours[i] - theirs[i]) <= 2)) continue;
          throw new Error(`(${x}, ${y}) is ${ours.join(' ')}, but the canvas has ${theirs.join(' ')}`);
        }
      }
    },
  },
  {
    name: 'text/in-a-font-that-arrives-late',
    needsPage: true,
    size: [96, 128],
    async build(renderer) {
      const ui = new Ui(renderer), labels = new Labels(renderer), sprites = new Sprites(renderer);
      const scene = new Scene({ background: '#000000' });
      const camera = pixelCamera(96, 128);
      const face = blockFace();
      const red = { font: face.family, size: 10, lineHeight: 1, color: '#f00' };
      const row = (top: number): Corners => ({ min: [0, top], max: [96, top + 14] });
      scene.add(tile('#00f', at(16, 116), 16));
      const draw = (): void => {
        ui.text('AAA', { ...red, position: [2, 2], maxWidth: 25, lineHeight: 1.4, color: '#808080' });
        ui.text('AA', { ...red, position: [94, 30], align: 'right', verticalAlign: 'bottom', color: '#ffffff80' });
        ui.text('AA', { ...red, position: [60, 2], rotation: Math.PI / 2 });
        ui.text('A', { ...red, position: [2, 34] });
        ui.rect({ ...row(32), color: '#0f0' });
        ui.text('A', { ...red, position: [22, 34] });
        ui.pushClip({ min: [0, 48], max: [48, 62] });
        ui.text('AA', { ...red, position: [48, 50], align: 'center', z: 1 });
        ui.popClip();
        ui.rect({ ...row(48), color: '#00f' });

        sprites.draw({ position: at(48, 76), size: [96, 20], color: '#00f' });
        labels.text('AA', { ...red, position: at(48, 76), size: 16 });
        labels.text('AA', { ...red, position: at(48.3, 96.3), units: 'pixels' });
        labels.text('A', { ...red, position: at(16, 116, -5) });
        labels.text('A', { ...red, position: at(64, 116) });
        sprites.draw({ position: at(64, 116), size: 16, color: '#0f0' });
        renderer.render(scene, camera);
      };
      draw();
      document.fonts.add(await face.load());
      return draw;
    },
    probes: [
      ...[[3, 5], [20, 12], [10, 19]].map(([x, y]) => probe(x, y, [128, 128, 128], 'two letters, then one')),
      ...[[23, 8], [13, 22], [6, 16]].map(([x, y]) => probe(x, y, BLACK, 'the ends of the lines, and the gap')),
      ...[[75, 21], [92, 28]].map(([x, y]) => probe(x, y, [128, 128, 128], '50% white, aligned right and bottom')),
      probe(55, 20, RED, 'a quarter turn clockwise'),
      probe(7, 39, GREEN, 'a later rect covers text'),
      probe(27, 39, RED, 'later text covers a rect'),
      probe(47, 55, RED, 'centred text with a higher z'),
      probe(48, 55, BLUE, 'its clip'),
      ...[33, 62].map((x) => probe(x, 76, RED, 'a label of 16 units, over an earlier sprite')),
      ...[30, 65].map((x) => probe(x, 76, BLUE, 'beside it')),
      ...[38, 57].map((x) => probe(x, 96, RED, 'a label in pixels starts on a whole one')),
      ...[37, 58].map((x) => probe(x, 96, BLACK, 'beside it')),
      probe(16, 116, BLUE, 'a quad hides a label'),
      probe(64, 116, GREEN, 'a later sprite covers a label'),
    ],
  },
  {
    name: 'text/lines-in-a-font-from-a-style-sheet',
    needsPage: true,
    async build(renderer) {
      const ui = new Ui(renderer);
      const style = { font: `Block${++faces}`, size: 10, lineHeight: 2, color: '#f00' };
      const sheet = document.head.appendChild(document.createElement('style'));
      const url = URL.createObjectURL(new Blob([blockFont()]));
      sheet.textContent = `@font-face { font-family: ${style.font}; src: url(${url}) }`;
      // This layout is made in a fallback font, and must not outlast the real one's arrival.
      ui.measure('AAA', { ...style, maxWidth: 25 });
      await document.fonts.load(`10px ${style.font}`, 'A');
      const { lines } = ui.measure(CLUSTERS.join(''), { maxWidth: 1 });
      if (`${lines}` !== `${CLUSTERS}`) throw new Error(`clusters were cut: ${lines.join(' | ')}`);
      return () => {
        ui.text('AAA', { ...style, position: [2, 0], maxWidth: 25 });
        ui.text('A\u00a0\u00a0', { ...style, position: [60, 0], align: 'right', direction: 'rtl' });
        ui.text('A\u00a0\u00a0', { ...style, position: [50, 20], direction: 'ltr' });
        renderer.render([]);
      };
    },
    probes: [
      ...[[3, 5], [20, 14], [3, 25], [10, 34]].map(([x, y]) => probe(x, y, RED, 'a letter, centred in its line')),
      ...[[3, 4], [20, 15], [3, 24], [10, 35], [15, 30]].map(([x, y]) => probe(x, y, BLACK, 'around the letters')),
      probe(58, 10, RED, 'right to left, the letter is to the right of the spaces'),
      probe(51, 30, RED, 'left to right, it is to their left'),
    ],
  },
  {
    name: 'text/five-thousand-ideographs',
    needsPage: true,
    async build(renderer) {
      const ui = new Ui(renderer);
      const face = blockFace();
      const lines = Array.from({ length: 200 }, (_, line) =>
        String.fromCharCode(...Array.from({ length: 25 }, (_, i) => 0x4e00 + 25 * line + i)),
      );
      document.fonts.add(await face.load());
      return () => {
        ui.text('A', { font: face.family, size: 20, lineHeight: 1, position: [2, 2] });
        // One pixel of each line shows, which is enough to need all of it in the atlas.
        ui.pushClip({ min: [63, 63], max: [64, 64] });
        for (const line of lines) ui.text(line, { size: 22, position: [52, 50] });
        ui.popClip();
        ui.text('AA', { font: face.family, size: 20, lineHeight: 1, position: [2, 32] });
        renderer.render([]);
      };
    },
    probes: [
      ...[[3, 3], [20, 20]].map(([x, y]) => probe(x, y, WHITE, 'a label from before the atlas grew')),
      ...[[3, 33], [40, 50]].map(([x, y]) => probe(x, y, WHITE, 'a label from after')),
      probe(30, 10, BLACK, 'beside them'),
    ],
  },
];
