import { Mesh, Scene, Texture, loadTexture, quad } from 'diptych';
import { BLACK, BLUE, GREEN, RED, WHITE, YELLOW, light, probe } from '../expected';
import { at, cornerTexture, pixelCamera, still, stripTexture, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

const BLACK_WHITE = [[0, 0, 0, 255], [255, 255, 255, 255]];

function texels(width: number, height: number, colorAt: (x: number, y: number) => number[]): Uint8ClampedArray {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++) data.set(colorAt(i % width, Math.floor(i / width)), 4 * i);
  return data;
}

function textured(texture: Texture, x: number, y: number, size: number, mesh?: Mesh): ReturnType<typeof tile> {
  return tile(unlit('#ffffff', { texture }), at(x, y), size, mesh);
}

const MINIFIED_SIZES = [32, 16, 8, 4, 2];

export const scenes: ConformanceScene[] = [
  {
    name: 'textures/filters-and-colour-spaces',
    size: [128, 32],
    build: still((scene) => {
      scene.add(textured(stripTexture(BLACK_WHITE), 16, 16, 32));
      scene.add(textured(stripTexture(BLACK_WHITE, { filter: 'linear' }), 48, 16, 32));
      scene.add(textured(stripTexture([[128, 64, 255, 255]]), 80, 16, 32));
      scene.add(textured(stripTexture([[128, 64, 255, 255]], { colorSpace: 'linear' }), 112, 16, 32));
    }),
    probes: [
      probe(15, 16, BLACK, 'nearest, left of the middle'),
      probe(16, 16, WHITE, 'nearest, right of the middle'),
      probe(34, 16, BLACK, 'linear, outside the first texel centre'),
      probe(48, 16, light(8.5 / 16), 'linear filtering mixes light, not bytes', 2),
      probe(80, 16, [128, 64, 255], 'sRGB bytes'),
      probe(112, 16, light(128 / 255, 64 / 255, 1), 'linear bytes'),
    ],
  },
  {
    name: 'textures/wrap-modes',
    size: [128, 32],
    build: still((scene) => {
      const twice = new Mesh({ ...quad().geometry, uvs: [0, 0, 2, 0, 0, 2, 2, 2] });
      for (const [i, wrap] of (['clamp', 'repeat', 'mirror', ['repeat', 'clamp']] as const).entries()) {
        scene.add(textured(cornerTexture({ wrap }), 16 + 32 * i, 16, 32, twice));
      }
    }),
    probes: [
      probe(20, 4, GREEN, 'clamp at u = 1.25'),
      probe(28, 28, YELLOW, 'clamp at (1.75, 1.75)'),
      probe(52, 4, RED, 'repeat at u = 1.25'),
      probe(52, 20, RED, 'repeat at (1.25, 1.25)'),
      probe(84, 4, GREEN, 'mirror at u = 1.25'),
      probe(92, 28, RED, 'mirror at (1.75, 1.75)'),
      probe(116, 20, BLUE, 'repeat across and clamp down at (1.25, 1.25)'),
    ],
  },
  {
    name: 'textures/mipmaps-average-light',
    size: [48, 16],
    build: still((scene) => {
      const data = texels(64, 64, (x, y) => BLACK_WHITE[(x + y) % 2]);
      scene.add(textured(new Texture({ width: 64, height: 64, data }), 8, 8, 12));
      scene.add(textured(new Texture({ width: 64, height: 64, data, colorSpace: 'linear' }), 24, 8, 12));
      // Each pixel spans 8 texels, and its centre falls on the middle two, which are the white ones.
      const stripes = texels(64, 64, (x) => BLACK_WHITE[+(x % 8 === 3 || x % 8 === 4)]);
      scene.add(textured(new Texture({ width: 64, height: 64, data: stripes, mipmaps: false }), 40, 8, 8));
    }),
    probes: [
      probe(8, 8, light(0.5), 'a minified sRGB checker'),
      probe(24, 8, light(0.5), 'a minified linear checker'),
      probe(40, 8, WHITE, 'without mipmaps only the nearest texels count'),
    ],
  },
  {
    name: 'textures/update-reaches-every-mip-level',
    size: [160, 32],
    build(renderer) {
      const red = texels(300, 70, () => [255, 0, 0, 255]);
      const green = texels(300, 70, () => [0, 255, 0, 255]);
      const texture = new Texture({ width: 300, height: 70, data: red });
      const scene = new Scene();
      for (const [i, size] of MINIFIED_SIZES.entries()) scene.add(textured(texture, 16 + 32 * i, 16, size));
      const camera = pixelCamera(160, 32);
      return () => {
        for (const data of [red, green]) {
          texture.update({ data });
          renderer.render(scene, camera);
        }
      };
    },
    probes: MINIFIED_SIZES.map((size, i) => probe(16 + 32 * i, 16, GREEN, `drawn ${size} pixels wide`)),
  },
  {
    name: 'textures/update-changes-size-and-sampling',
    build(renderer) {
      const texture = stripTexture(BLACK_WHITE);
      const scene = new Scene();
      const twice = new Mesh({ ...quad().geometry, uvs: [0, 0, 2, 0, 0, 1, 2, 1] });
      scene.add(textured(texture, 32, 32, 64, twice));
      return () => {
        texture.update({ width: 1, height: 1, data: [0, 0, 255, 255] });
        texture.setSampling({ wrap: 'clamp' });
        renderer.render(scene, pixelCamera());
        texture.update({ width: 2, height: 1, data: [255, 0, 0, 255, 0, 255, 0, 255] });
        texture.setSampling({ wrap: 'repeat' });
        renderer.render(scene, pixelCamera());
      };
    },
    probes: [probe(8, 32, RED, 'the first texel'), probe(24, 32, GREEN, 'the next'), probe(40, 32, RED, 'the repeat')],
  },
  {
    name: 'textures/uv-transforms-and-sets',
    size: [128, 32],
    build: still((scene) => {
      const texture = cornerTexture({ wrap: 'repeat' });
      const mesh = new Mesh({ ...quad().geometry, uvs1: [1, 1, 0, 1, 1, 0, 0, 0] });
      const transforms = [{ offset: [0.5, 0] }, { scale: [0.5, 0.5] }, { rotation: Math.PI / 2 }, { set: 1 as const }];
      for (const [i, transform] of transforms.entries()) {
        const material = unlit('#ffffff', { texture, uvTransforms: { texture: transform } });
        scene.add(tile(material, at(16 + 32 * i, 16), 32, mesh));
      }
    }),
    probes: [
      probe(8, 8, GREEN, 'an offset takes (0.25, 0.25) to (0.75, 0.25)'),
      probe(56, 24, RED, 'a scale takes (0.75, 0.75) to (0.375, 0.375)'),
      probe(72, 8, BLUE, 'a quarter turn takes (0.25, 0.25) to (0.25, −0.25)'),
      probe(104, 8, YELLOW, 'the second set is turned half way round'),
    ],
  },
  {
    name: 'textures/alpha-stays-straight',
    needsPage: true,
    size: [64, 32],
    build: still(async (scene) => {
      const data = new Uint8ClampedArray([200, 100, 50, 1]);
      const image = new ImageData(data, 1, 1);
      // Firefox 91 takes no options, and makes a straight bitmap from `ImageData`.
      const source = await createImageBitmap(image, { premultiplyAlpha: 'none' }).catch(() => createImageBitmap(image));
      const canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
      canvas.getContext('2d')!.putImageData(new ImageData(new Uint8ClampedArray([255, 0, 255, 51]), 1, 1), 0, 0);
      scene.add(textured(new Texture({ width: 1, height: 1, data }), 8, 16, 12));
      scene.add(textured(new Texture({ source }), 24, 16, 12));
      scene.add(textured(new Texture({ source: canvas }), 40, 16, 12));
      const file = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
      scene.add(textured(await loadTexture(file!), 56, 16, 12));
      // The texture has a copy, so its owner may use the canvas for something else.
      canvas.width = 0;
    }),
    probes: [
      probe(8, 16, [200, 100, 50], 'bytes keep their colour under an alpha of 1'),
      probe(24, 16, [200, 100, 50], 'so does an ImageBitmap'),
      probe(40, 16, [255, 0, 255], 'a canvas, under an alpha of 51'),
      probe(56, 16, [255, 0, 255], 'a loaded file, under an alpha of 51'),
    ],
  },
];
