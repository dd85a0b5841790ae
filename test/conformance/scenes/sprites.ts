import { PerspectiveCamera, Scene, Sprites, Texture, Transform, Triangles, Ui } from 'diptych';
import { pixelAt } from '../compare';
import { BLACK, BLUE, checkCount, cornerProbes, GREEN, light, probe, RED, WHITE } from '../expected';
import { at, cornerTexture, everyFrame, stripTexture, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

/** A square image, from the RGBA of each texel. */
function image(side: number, texel: (x: number, y: number) => number[]): Texture {
  const data = Array.from({ length: side * side }, (_, i) => texel(i % side, Math.floor(i / side))).flat();
  return new Texture({ width: side, height: side, data });
}

function inside(x: number, y: number, low: number, high: number): boolean {
  return Math.min(x, y) >= low && Math.max(x, y) < high;
}

function place(x: number, y: number, z = 0, flip = 1): Transform {
  return new Transform({ position: at(x, y, z), scale: [flip, 1, 1] });
}

export const scenes: ConformanceScene[] = [
  {
    name: 'sprites/looks-and-order',
    build: everyFrame((scene, renderer) => {
      const sprites = new Sprites(renderer);
      const corners = cornerTexture();
      scene.add(tile(unlit([0, 1, 0, 0.5]), at(8, 40)));
      scene.add(tile('#00f', at(32, 40), 16));
      const border = { width: 2, color: '#f00' };
      return () => {
        sprites.draw({ position: at(8, 8), size: 12, color: '#808080' });
        sprites.draw({ position: at(24, 8), size: 12, color: [1, 1, 1, 0.5] });
        sprites.draw({ position: at(40, 8), size: 12, texture: corners });
        sprites.draw({ position: at(56, 8), size: 12, texture: corners, rotation: Math.PI / 2 });
        sprites.draw({ position: at(0, 16), size: [28, 14], anchor: [0, 0], radius: 7, border });
        sprites.draw({ position: at(32, 24), offset: [8, 0], size: 12, texture: corners, uv: [0.5, 0, 1, 0.5] });
        sprites.draw({ position: at(8, 40, 5), size: 12, color: [1, 0, 0, 0.5] });
        sprites.draw({ position: at(8, 40, -5), size: 12, color: [0, 0, 1, 0.5] });
        sprites.draw({ position: at(28, 40, -5), size: 6, color: '#f00' });
        sprites.draw({ position: at(36, 40, -5), size: 6, color: '#f00', depthTest: false });
        sprites.draw({ position: at(32, 56), size: -8 });
        sprites.draw({ position: at(32, 56), size: 8, color: [NaN, 1, 1] });
      };
    }),
    probes: [
      probe(8, 8, [128, 128, 128], '#808080'),
      probe(24, 8, light(0.5), '50% white blends in linear light'),
      ...cornerProbes(40, 8, 12, 'a texture'),
      probe(59, 5, RED, 'a quarter turn clockwise'),
      probe(14, 17, RED, 'the border'),
      probe(14, 18, WHITE, 'the fill'),
      probe(0, 16, BLACK, 'a round corner'),
      probe(45, 24, GREEN, 'an offset part of the texture'),
      probe(8, 40, light(0.5, 0.25, 0.125), 'a transparent mesh sorts between two sprites'),
      probe(28, 40, BLUE, 'a sprite behind a quad'),
      probe(36, 40, RED, 'a sprite on top'),
      probe(32, 56, BLACK, 'invalid calls draw nothing'),
    ],
  },
  {
    name: 'sprites/facing-and-units',
    size: [128, 64],
    options: { pixelRatio: 2 },
    build(renderer) {
      const sprites = new Sprites(renderer);
      const scene = new Scene({ background: '#000000' });
      // It looks straight down, with −Z at the top. A unit on the ground is 8 CSS pixels.
      const camera = new PerspectiveCamera({ fov: 90, position: [0, 4, 0] });
      camera.transform.setEuler(-Math.PI / 2, 0, 0);
      const lying = new Transform({ position: [-3, 0, 0] }).setEuler(-Math.PI / 2, 0, 0);
      const texture = cornerTexture();
      return () => {
        sprites.draw({ position: [-6, 0, 0], size: 2, color: '#f00' });
        sprites.draw({ transform: lying, size: 2, texture });
        sprites.draw({ position: [0, -96, 0], size: 10, units: 'pixels', color: '#0f0' });
        sprites.draw({ position: [3, 0, 0], size: 2, anchor: [0.5, 1], facing: 'upright', color: '#00f' });
        sprites.draw({ position: [0, 8, 0], size: 500, units: 'pixels' });
        renderer.render(scene, camera);
      };
    },
    probes: [
      probe(16, 48, RED, 'two units are 32 device pixels'),
      probe(15, 47, BLACK, 'and no more; nor does a sprite behind the camera show'),
      ...cornerProbes(80, 64, 32, 'fixed on the ground'),
      probe(118, 54, GREEN, '10 CSS pixels, however far'),
      probe(117, 54, BLACK, 'and no more'),
      probe(174, 64, BLACK, 'an upright sprite starts at its foot'),
      probe(221, 36, BLUE, 'and its top, at half the distance, is twice as far out and as wide'),
      probe(226, 64, BLACK, 'past its top'),
    ],
  },
  {
    name: 'sprites/no-fringes-or-bleeding',
    size: [128, 64],
    build: everyFrame((scene, renderer) => {
      const sprites = new Sprites(renderer);
      const ui = new Ui(renderer);
      const cutOut = image(10, (x, y) => (inside(x, y, 3, 7) ? [255, 255, 255, 255] : [0, 0, 0, 0]));
      // The frame lies on no boundary of the smaller mip levels.
      const atlas = image(45, (x, y) => (inside(x, y, 13, 33) ? [255, 255, 255, 255] : [255, 0, 0, 255]));
      const frame = { x: 13, y: 13, width: 20, height: 20 };
      const cases = [[0.3, 10, { texture: cutOut }], [12.3, 20, { texture: atlas, frame }]] as const;
      scene.background = '#ffffff';
      return () => {
        for (const [x, scale] of [[2.65, 0.3], [20.15, 4]]) {
          for (const [y, side, look] of cases) {
            sprites.draw({ ...look, position: at(x, y), anchor: [0, 0], size: side * scale });
            ui.rect({ ...look, min: [64 + x, y], max: [64 + x + side * scale, y + side * scale], snap: false });
          }
        }
        sprites.draw({ position: at(8, 56), size: 6, texture: atlas, frame, color: '#00f' });
      };
    }),
    probes: [probe(8, 56, BLUE, 'the frame does draw')],
    check(picture) {
      for (let y = 0; y < 64; y++) {
        for (let x = y < 50 ? 0 : 16; x < 128; x++) {
          const pixel = pixelAt(picture, x, y);
          if (Math.min(...pixel) < 253) throw new Error(`(${x}, ${y}) is ${pixel.join(' ')}, not white`);
        }
      }
    },
  },
  {
    name: 'triangles/built-each-frame',
    build: everyFrame((scene, renderer) => {
      const triangles = new Triangles(renderer);
      const positions = [-6, 6, 0, -6, -6, 0, 6, 6, 0, 6, -6, 0];
      const square = { positions, indices: [0, 1, 2, 2, 1, 3], uvs: [0, 0, 0, 1, 1, 0, 1, 1] };
      const corners = cornerTexture();
      const oneSided = unlit('#fff', { texture: stripTexture([[0, 0, 255, 255]]) });
      scene.add(tile(unlit([0, 1, 0, 0.5]), at(8, 40)));
      return () => {
        triangles.draw({ ...square, color: '#808080', transforms: [place(8, 8), place(24, 8), place(40, 8)] });
        triangles.draw({ ...square, texture: corners, transform: place(56, 8) });
        triangles.draw({ ...square, material: oneSided, transforms: [place(8, 24), place(24, 24, 0, -1)] });
        triangles.draw({ ...square, color: [1, 0, 0, 0.5], transforms: [place(8, 40, 5), place(8, 40, -5)] });
        const reused = [...at(0.5, 48), ...at(32.5, 48), ...at(0.5, 80)];
        triangles.draw({ positions: reused, colors: [0, 0, 0, 1, 0, 0, 0, 0, 0] });
        for (const x of [0, 3, 6]) reused[x] += 40;
        triangles.draw({ positions: reused, color: '#0f0' });
        triangles.draw({ ...square, positions: [...positions.slice(0, 11), NaN], transform: place(48, 32) });
      };
    }),
    probes: [
      ...[8, 24, 40].map((x) => probe(x, 8, [128, 128, 128], 'one of three transforms')),
      ...cornerProbes(56, 8, 12, 'a texture'),
      probe(8, 24, BLUE, 'a material'),
      probe(24, 24, BLUE, 'mirrored, it still faces the camera'),
      probe(8, 40, light(0.625, 0.25, 0), 'a transparent mesh sorts between two transforms'),
      probe(8, 52, light(0.25, 0, 0), 'vertex colours'),
      probe(44, 52, GREEN, 'the same array, changed and drawn again'),
      probe(45, 29, BLACK, 'a call with NaN draws nothing'),
    ],
    // Grey, textured, the material plain and mirrored, the last two together; then red, the mesh and red.
    check: (_, { stats }) => checkCount('draws', stats.drawCalls, 8),
  },
];
