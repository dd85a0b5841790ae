/** A texture holds its file's bytes. Each row of a picture is one image, opaque above and blended over black below. */
import { Primitive, Texture, loadTexture, quad, type Scene } from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { cornerProbes, light, probe } from '../expected';
import { GltfFile, png, words } from '../gltf-file';
import * as files from '../image-files';
import { CUTOUT_TEXELS, FLAT_TEXELS, TEXELS, pngRow } from '../image-files';
import { at, onPage, still, tile, unlit } from '../props';
import type { ConformanceScene, Probe } from '../scene';

/** The side of a texel in the picture. */
const CELL = 8;
const WIDTH = CELL * TEXELS.length;

const GREY = 0;
const RGB = 2;
const PALETTE = 3;
const GREY_ALPHA = 4;
const RGBA = 6;

interface Row {
  readonly what: string;
  readonly texels: number[][];
  /** How far a channel of a texel may be off. Default 0. */
  readonly within?: number;
  load(): Promise<Texture>;
}

function rowsScene(name: string, rows: Row[]): ConformanceScene {
  return {
    name,
    size: [WIDTH, 2 * CELL * rows.length],
    build: still(async (scene) => {
      for (const [index, row] of rows.entries()) addRow(scene, await row.load(), 2 * CELL * index);
    }),
    probes: rows.flatMap((row, index) => rowProbes(row, 2 * CELL * index)),
  };
}

function addRow(scene: Scene, texture: Texture, top: number): void {
  texture.setSampling({ filter: 'nearest' });
  for (const [half, alphaMode] of (['opaque', 'blend'] as const).entries()) {
    const material = unlit('#ffffff', { texture, alphaMode });
    const position = at(WIDTH / 2, top + CELL * (half + 0.5));
    scene.add(new Primitive(quad(), { material, position, scale: [WIDTH, CELL, 1] }));
  }
}

function rowProbes({ what, texels, within = 0 }: Row, top: number): Probe[] {
  return texels.flatMap(([red, green, blue, alpha], column) => {
    const x = CELL * (column + 0.5);
    const [r, g, b] = [red, green, blue].map((byte) => (linear(byte) * alpha) / 255);
    return [
      probe(x, top + CELL / 2, [red, green, blue], `${what}: the colour under an alpha of ${alpha}`, within),
      probe(x, top + 1.5 * CELL, light(r, g, b), `${what}: blended with an alpha of ${alpha}`, within + 1),
    ];
  });
}

/** The sRGB curve. */
function linear(byte: number): number {
  const value = byte / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

type FileBytes = Uint8Array<ArrayBuffer>;

function fileRow(what: string, texels: number[][], file: () => FileBytes | Promise<FileBytes>, within?: number): Row {
  return { what, texels, within, load: async () => loadTexture(new Blob([await file()]), { mipmaps: false }) };
}

const opaque = (texels: number[][]): number[][] => texels.map(([red, green, blue]) => [red, green, blue, 255]);
const COLORS = TEXELS.flatMap((texel) => texel.slice(0, 3));
const GREYS = TEXELS.map(([grey]) => grey);

const paletteChunks = { PLTE: new Uint8Array(COLORS), tRNS: new Uint8Array(TEXELS.map((texel) => texel[3])) };

const COLOR_CHUNKS = {
  gAMA: { gAMA: words(false, 100000) },
  cHRM: { gAMA: words(false, 45455), cHRM: words(false, 31270, 32900, 70800, 29200, 17000, 79700, 13100, 4600) },
  cICP: { cICP: new Uint8Array([12, 8, 0, 1]) },
  eXIf: { eXIf: files.QUARTER_TURN_EXIF },
};

/** Safari 15 and Firefox 91 have no AVIF. Where the browser itself refuses the file, a PNG takes its place. */
async function avifOrPng(avif: FileBytes, texels: number[][]): Promise<FileBytes> {
  if (!globalThis.createImageBitmap) return avif;
  const [decoding] = await Promise.allSettled([createImageBitmap(new Blob([avif]))]);
  return decoding.status === 'fulfilled' ? avif : png(texels.length, texels.flat());
}

/** Firefox 91 takes no options, and makes a straight bitmap from `ImageData`. */
async function bitmapTexture(texels: number[][], premultiplyAlpha: PremultiplyAlpha): Promise<Texture> {
  const image = new ImageData(new Uint8ClampedArray(texels.flat()), texels.length, 1);
  const source = await createImageBitmap(image, { premultiplyAlpha }).catch(() => createImageBitmap(image));
  const texture = new Texture({ source, mipmaps: false });
  source.close();
  return texture;
}

type ElementSetUp = (element: HTMLImageElement, url: string) => unknown;

/** The element is on the page, at a size that is not its file's, until its texture is made. */
function elementRow(what: string, texels: number[][], file: FileBytes, within = 0, setUp?: ElementSetUp): Row {
  const load = async (): Promise<Texture> => {
    const url = URL.createObjectURL(new Blob([file]));
    const source = document.body.appendChild(Object.assign(new Image(40, 30), { src: url }));
    try {
      await source.decode();
      await setUp?.(source, url);
      return new Texture({ source, mipmaps: false });
    } finally {
      source.remove();
      URL.revokeObjectURL(url);
    }
  };
  return { what, texels, within, load };
}

/** Colours that premultiplying keeps exactly, since 51 is a fifth of 255. */
const FIFTHS = [
  [255, 0, 255, 51], [200, 100, 50, 51], [5, 10, 15, 51], [0, 255, 0, 102],
  [250, 125, 0, 102], [100, 150, 200, 153], [255, 255, 255, 204], [128, 64, 32, 255],
];

/** Wider than the textures of any device. Each of `TEXELS` is repeated to fill an eighth of it. */
const VERY_WIDE = 16400;
const wideTexels = (): number[][] => TEXELS.flatMap((texel) => Array<number[]>(VERY_WIDE / TEXELS.length).fill(texel));

export const scenes: ConformanceScene[] = [
  rowsScene('images/png-of-every-colour-type', [
    fileRow('RGBA', TEXELS, () => pngRow(8, RGBA, TEXELS.flat())),
    fileRow('16-bit RGBA', TEXELS, () => pngRow(16, RGBA, TEXELS.flat().flatMap((byte) => [byte, byte]))),
    fileRow('RGB', opaque(TEXELS), () => pngRow(8, RGB, COLORS)),
    fileRow('a palette', TEXELS, () => pngRow(4, PALETTE, [0x01, 0x23, 0x45, 0x67], paletteChunks)),
    fileRow('grey and alpha', TEXELS.map(([grey, , , alpha]) => [grey, grey, grey, alpha]), () =>
      pngRow(8, GREY_ALPHA, TEXELS.flatMap(([grey, , , alpha]) => [grey, alpha]))),
    fileRow('one transparent grey', GREYS.map((grey) => [grey, grey, grey, grey === 200 ? 0 : 255]), () =>
      pngRow(8, GREY, GREYS, { tRNS: new Uint8Array([0, 200]) })),
  ]),
  rowsScene('images/png-metadata-is-ignored', [
    fileRow('iCCP', TEXELS, () => files.PROFILED_PNG),
    ...Object.entries(COLOR_CHUNKS).flatMap(([name, chunks]) => [
      fileRow(`RGBA with ${name}`, TEXELS, () => pngRow(8, RGBA, TEXELS.flat(), chunks)),
      fileRow(`RGB with ${name}`, opaque(TEXELS), () => pngRow(8, RGB, COLORS, chunks)),
    ]),
  ]),
  rowsScene('images/jpeg-webp-and-avif-profiles-are-ignored', [
    fileRow('JPEG', opaque(FLAT_TEXELS), () => files.PROFILED_JPEG, 2),
    fileRow('lossless WebP', TEXELS, () => files.LOSSLESS_WEBP),
    fileRow('lossy WebP', FLAT_TEXELS, () => files.LOSSY_WEBP, 2),
    fileRow('opaque WebP', opaque(FLAT_TEXELS), () => files.OPAQUE_WEBP, 2),
    fileRow('lossless AVIF', CUTOUT_TEXELS, () => avifOrPng(files.LOSSLESS_AVIF, CUTOUT_TEXELS)),
    fileRow('opaque AVIF', opaque(FLAT_TEXELS), () => avifOrPng(files.OPAQUE_AVIF, opaque(FLAT_TEXELS)), 2),
  ]),
  onPage(rowsScene('images/an-element-holds-the-bytes-of-its-file', [
    elementRow('PNG', TEXELS, files.PROFILED_PNG),
    elementRow('JPEG', opaque(FLAT_TEXELS), files.PROFILED_JPEG, 2),
    elementRow('WebP', opaque(FLAT_TEXELS), files.OPAQUE_WEBP, 2),
    elementRow('a revoked URL', TEXELS, files.PROFILED_PNG, 0, (_, url) => URL.revokeObjectURL(url)),
    elementRow('a density of 2', TEXELS, files.PROFILED_PNG, 0, (element, url) => new Promise((onload) => {
      Object.assign(element, { onload, srcset: `${url} 2x` }).removeAttribute('src');
    })),
  ])),
  onPage(rowsScene('images/bitmaps-arrive-straight-and-may-be-closed', [
    { what: 'a straight bitmap', texels: TEXELS, load: () => bitmapTexture(TEXELS, 'none') },
    { what: 'a premultiplied bitmap', texels: FIFTHS, within: 1, load: () => bitmapTexture(FIFTHS, 'premultiply') },
    { what: 'an opaque bitmap', texels: opaque(TEXELS), load: () => bitmapTexture(opaque(TEXELS), 'default') },
    {
      what: 'a bitmap after update()',
      texels: TEXELS,
      async load() {
        const texture = await bitmapTexture(TEXELS, 'none');
        texture.update();
        return texture;
      },
    },
  ])),
  onPage(rowsScene('images/larger-than-the-device-allows', [
    fileRow('a file', TEXELS, () => png(VERY_WIDE, wideTexels().flat()), 1),
    fileRow('an opaque file', opaque(TEXELS), () => png(VERY_WIDE, opaque(wideTexels()).flat()), 1),
    { what: 'a bitmap', texels: TEXELS, within: 1, load: () => bitmapTexture(wideTexels(), 'none') },
  ])),
  {
    name: 'images/a-jpeg-follows-its-exif-orientation',
    size: [32, 32],
    build: still(async (scene) => {
      const texture = await loadTexture(new Blob([files.TURNED_JPEG]), { filter: 'nearest' });
      scene.add(tile(unlit('#ffffff', { texture }), at(16, 16), 32));
    }),
    probes: cornerProbes(16, 16, 32, 'the turned image').map((corner) => ({ ...corner, within: 2 })),
  },
  {
    name: 'images/a-gltf-image-holds-its-bytes',
    size: [WIDTH, 2 * CELL],
    build: still(async (scene) => {
      const file = new GltfFile();
      for (const [row, image] of [files.PROFILED_PNG, files.LOSSLESS_WEBP].entries()) {
        const material = file.unlit([1, 1, 1, 1], { index: file.texture(image) });
        const translation = at(WIDTH / 2, CELL * (row + 0.5));
        file.node(file.square({ material }), { translation, scale: [WIDTH, CELL, 1] });
      }
      scene.add((await loadGltf(file.glb())).root);
    }),
    probes: ['PNG', 'WebP'].flatMap((format, row) =>
      TEXELS.map(([red, green, blue, alpha], column) =>
        probe(CELL * (column + 0.5), CELL * (row + 0.5), [red, green, blue], `${format} under alpha ${alpha}`, 0)),
    ),
  },
];
