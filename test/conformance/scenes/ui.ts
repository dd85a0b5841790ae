import { Texture, Ui, type Color, type Renderer } from 'diptych';
import { pixelAt } from '../compare';
import { BLACK, BLUE, checkCount, cornerProbes, GREEN, probe, RED, WHITE, YELLOW } from '../expected';
import { cornerTexture, stripTexture } from '../props';
import type { ConformanceScene, Picture } from '../scene';

/** A scene's `build`, for a UI over black. `make` runs once, and what it returns runs for each frame. */
function overBlack(make: (ui: Ui, renderer: Renderer) => () => void): ConformanceScene['build'] {
  return (renderer) => {
    const draw = make(new Ui(renderer), renderer);
    return () => {
      draw();
      renderer.render([]);
    };
  };
}

function box(x: number, y: number, width: number, height = width): { min: number[]; max: number[] } {
  return { min: [x, y], max: [x + width, y + height] };
}

/** How many pixels' worth of red a part of the picture holds. */
function redArea(picture: Picture, left: number, top: number, side: number): number {
  let area = 0;
  for (let y = top; y < top + side; y++) {
    for (let x = left; x < left + side; x++) area += pixelAt(picture, x, y)[0] / 255;
  }
  return area;
}

function checkArea(what: string, actual: number, expected: number): void {
  if (Math.abs(actual - expected) > 0.01 * expected) throw new Error(`${what} covers ${actual}, not ${expected}`);
}

const shade = (index: number): [number, number, number] => [10 + 12 * index, 250 - 12 * index, 40];
const shades = (count: number): Texture[] =>
  Array.from({ length: count }, (_, i) => stripTexture([[...shade(i), 255]]));

export const scenes: ConformanceScene[] = [
  {
    name: 'ui/plain-rects',
    build: overBlack((ui) => {
      const corners = cornerTexture();
      const grey = stripTexture([[128, 128, 128, 255]]);
      const veil = stripTexture([[255, 255, 255, 128]]);
      const faulty: [number[], number[], Color][] = [
        [[NaN, 48], [64, 64], '#f00'],
        [[64, 64], [0, 48], '#f00'],
        [[0, 48], [Infinity, 64], '#f00'],
        [[0, 48], [64, 64], [1, NaN, 0]],
      ];
      return () => {
        ui.rect({ ...box(0, 0, 12), color: '#808080' });
        ui.rect({ ...box(16, 0, 12), color: '#ffffff80' });
        ui.rect({ ...box(32, 0, 12), texture: grey });
        ui.rect({ ...box(48, 0, 12), texture: veil });
        ui.rect({ ...box(0, 16, 12), texture: corners });
        ui.rect({ ...box(16, 16, 12), color: [0.5, 0.5, 0.5] });
        for (const [min, max, color] of faulty) ui.rect({ min, max, color });
        ui.rect({ ...box(0, 48, 64), color: '#f00', z: NaN });
        const reused = { ...box(0, 32, 12), color: '#f00', z: 1 };
        ui.rect(reused);
        reused.min[0] += 6;
        reused.max[0] += 12;
        ui.rect({ ...reused, color: '#0f0', z: 0 });
        ui.rect({ ...box(18, 32, 12), color: '#00f' });
      };
    }),
    probes: [
      probe(6, 6, [128, 128, 128], '#808080'),
      probe(11, 11, [128, 128, 128], 'the last pixel inside'),
      probe(12, 11, BLACK, 'the first pixel outside'),
      probe(22, 6, [128, 128, 128], '50% white blends as in CSS'),
      probe(38, 6, [128, 128, 128], 'a grey texture'),
      probe(54, 6, [128, 128, 128], 'a 50% white texture'),
      ...cornerProbes(6, 22, 12, 'a texture'),
      probe(22, 22, [188, 188, 188], 'an array is linear light'),
      probe(2, 38, RED, 'the call copied its corners'),
      probe(9, 38, RED, 'a higher z wins over a later call'),
      probe(15, 38, GREEN, 'the moved rect'),
      probe(21, 38, BLUE, 'at one z the later call wins'),
      probe(32, 56, BLACK, 'invalid calls draw nothing'),
    ],
    check: (_, { stats }) => checkCount('draws', stats.drawCalls, 1),
  },
  {
    name: 'ui/styled-rects',
    size: [96, 96],
    build: overBlack((ui) => {
      const corners = cornerTexture();
      return () => {
        ui.rect({ ...box(4, 4, 24), radius: Infinity });
        ui.rect({ ...box(40, 8, 16), rotation: 0.5 });
        ui.rect({ ...box(68, 4, 24), radius: [12, 0, 12, 0] });
        ui.rect({ ...box(4, 36, 24), color: '#00f', border: { width: 3, color: '#ff000080' } });
        ui.rect({ ...box(36, 36, 25), colors: ['#f00', '#0f0', '#00f', '#000'] });
        ui.rect({ ...box(68, 36, 24), texture: corners, rotation: Math.PI / 2 });
        ui.rect({ ...box(4, 68, 12), texture: corners, uv: [1, 0, 0, 0.5] });
        ui.rect({ ...box(20, 68, 12), texture: corners, frame: { x: 0, y: 1, width: 1, height: 1 } });
        ui.rect({ ...box(40.5, 68, 10), snap: false });
        ui.rect({ ...box(68, 68, 24), radius: NaN });
      };
    }),
    probes: [
      probe(69, 5, BLACK, 'the top left is round'),
      probe(91, 4, WHITE, 'the top right is square'),
      probe(90, 26, BLACK, 'the bottom right is round'),
      probe(68, 27, WHITE, 'the bottom left is square'),
      probe(6, 48, [128, 0, 127], 'a translucent border lies over the fill'),
      probe(7, 48, BLUE, 'the fill'),
      probe(48, 48, [64, 64, 64], 'the centre has a quarter of each corner'),
      probe(36, 36, [245, 5, 0], 'half a pixel from the red corner'),
      probe(86, 42, RED, 'a quarter turn clockwise takes the top left to the top right'),
      probe(74, 54, YELLOW, 'and the bottom right to the bottom left'),
      probe(6, 78, GREEN, 'a flipped UV rect'),
      probe(14, 78, RED, 'a flipped UV rect'),
      probe(31, 68, BLUE, 'a frame'),
      probe(40, 72, [128, 128, 128], 'an unsnapped edge covers half a pixel'),
      probe(80, 80, BLACK, 'a radius of NaN draws nothing'),
    ],
    check(picture, { stats }) {
      checkArea('the circle', redArea(picture, 0, 0, 32), Math.PI * 12 ** 2);
      checkArea('the rotated square', redArea(picture, 32, 0, 32), 16 ** 2);
      checkCount('draws', stats.drawCalls, 1);
    },
  },
  {
    name: 'ui/clips-at-a-fractional-ratio',
    options: { pixelRatio: 1.5 },
    build: overBlack((ui) => () => {
      const clipped = (clip: ReturnType<typeof box>, rect: Parameters<Ui['rect']>[0]): void => {
        ui.pushClip(clip);
        ui.rect(rect);
        ui.popClip();
      };
      const everywhere = box(-1e6, -1e6, 2e6);
      clipped(box(-20, -20, 30), { ...everywhere, color: '#f00' });
      clipped(box(54, 54, 1e9), { ...everywhere, color: '#0f0' });
      for (const side of [0, -20, NaN]) clipped(box(30, 30, side), everywhere);
      ui.pushClip(box(20, 0, 20));
      clipped(box(30, 10, 20), { ...box(0, -20, 64), color: '#00f', rotation: 0.3 });
      ui.rect({ ...box(0, 0, 24, 4), color: '#ff0' });
      ui.popClip();
      ui.rect({ ...box(3, 31, 20), color: '#00f', border: { width: 1, color: '#fff' } });
      ui.pushClip(box(0, 0, 0));
    }),
    probes: [
      probe(14, 14, RED, 'inside a clip that starts off the screen'),
      probe(15, 14, BLACK, 'outside it'),
      probe(81, 81, GREEN, 'inside an oversized clip'),
      probe(80, 95, BLACK, 'outside it'),
      probe(50, 50, BLACK, 'empty, inverted and NaN clips hide all'),
      probe(45, 15, BLUE, 'inside both nested clips'),
      probe(44, 15, BLACK, 'outside the inner clip'),
      probe(60, 20, BLACK, 'outside the outer clip'),
      probe(30, 2, YELLOW, 'the outer clip is back after a pop'),
      probe(29, 2, BLACK, 'outside it'),
      probe(4, 60, BLACK, 'an edge at 4.5 device pixels snaps to 5'),
      probe(5, 60, WHITE, 'a border of 1.5 device pixels takes one'),
      probe(6, 60, BLUE, 'the fill'),
    ],
  },
  {
    name: 'ui/twenty-thousand-rects-in-one-draw',
    size: [200, 100],
    build: overBlack((ui) => {
      const textures = shades(8);
      return () => {
        for (let i = 0; i < 20000; i++) ui.rect({ ...box(i % 200, Math.floor(i / 200), 1), texture: textures[i % 8] });
      };
    }),
    probes: [0, 1, 2, 3, 4, 5, 6, 7].map((i) => probe(192 + i, 99, shade(i), `texture ${i}`)),
    check: (_, { stats }) => checkCount('draws', stats.drawCalls, 1),
  },
  {
    name: 'ui/grouping-keeps-overlaps-in-order',
    size: [128, 64],
    build: overBlack((ui) => {
      const textures = shades(16);
      return () => {
        for (let i = 0; i < 64; i++) ui.rect({ ...box(8 * (i % 16), 10 * (i >> 4), 2), texture: textures[i % 16] });
        ui.rect({ ...box(0, 48, 30, 16), texture: textures[0] });
        ui.rect({ ...box(10, 48, 30, 16), texture: textures[15] });
        ui.rect({ ...box(20, 48, 30, 16), texture: textures[1] });
      };
    }),
    probes: [
      probe(57, 31, shade(7), 'the last texture of one draw'),
      probe(65, 31, shade(8), 'the first of the next'),
      probe(5, 56, shade(0), 'the lowest of three'),
      probe(15, 56, shade(15), 'the second lies over it'),
      probe(25, 56, shade(1), 'the third lies over both, though it could share a draw with the first'),
    ],
    check: (_, { stats }) => checkCount('draws', stats.drawCalls, 3),
  },
];
