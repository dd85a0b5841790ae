import { Mesh, MeshInstancer, quad } from 'diptych';
import { BLACK, WHITE, decode, light, probe } from '../expected';
import { at, still, stripTexture, tile, unlit } from '../props';
import type { ConformanceScene, Probe } from '../scene';

const GREY: Probe['is'] = [128, 128, 128];
const BYTES = Array.from({ length: 256 }, (_, byte) => byte);

/** A unit quad with a colour for each corner, from the top left in reading order. */
function coloredQuad(...corners: number[][]): Mesh {
  return new Mesh({ ...quad().geometry, colors: corners.flat() });
}

function evenQuad(color: number[]): Mesh {
  return coloredQuad(color, color, color, color);
}

export const scenes: ConformanceScene[] = [
  {
    name: 'color/grey-is-128-everywhere',
    size: [80, 32],
    build: still((scene) => {
      scene.background = '#808080';
      scene.add(tile('#000000', at(40, 56, -1), 80));
      const linear = decode(128);
      scene.add(tile('#808080', at(8, 24)));
      scene.add(tile(unlit([linear, linear, linear]), at(24, 24)));
      scene.add(tile(unlit('#ffffff', { texture: stripTexture([[128, 128, 128, 255]]) }), at(40, 24)));
      scene.add(tile('#ffffff', at(56, 24), 12, evenQuad([linear, linear, linear])));
      const instancer = scene.add(new MeshInstancer(quad({ size: 12, material: unlit('#ffffff') })));
      instancer.add({ position: at(72, 24), color: '#808080' });
    }),
    probes: [
      probe(40, 8, GREY, 'the background'),
      probe(16, 24, BLACK, 'between tiles'),
      ...['a hex colour', 'a linear colour', 'a texture', 'vertex colours', 'an instance colour'].map((why, i) =>
        probe(8 + 16 * i, 24, GREY, why),
      ),
    ],
  },
  {
    name: 'color/every-byte-survives-a-texture',
    size: [256, 8],
    build: still((scene) => {
      const texture = stripTexture(BYTES.map((byte) => [byte, 255 - byte, byte, 255]));
      scene.add(tile(unlit('#ffffff', { texture }), at(128, 4), 256));
    }),
    probes: BYTES.map((byte) => probe(byte, 4, [byte, 255 - byte, byte], `the byte ${byte}`)),
  },
  {
    name: 'color/factors-multiply-in-linear-light',
    size: [64, 32],
    build: still((scene) => {
      const material = unlit([0.5, 1, 1], { texture: stripTexture([[255, 188, 255, 255]]) });
      const mesh = evenQuad([1, 0.5, 0.25]);
      scene.add(tile(material, at(16, 16), 24, mesh));
      const instancer = scene.add(new MeshInstancer(mesh, { material }));
      instancer.add({ position: at(48, 16), scale: [24, 24, 1], color: [0.5, 1, 0.5] });
    }),
    probes: [
      probe(16, 16, light(0.5, decode(188) * 0.5, 0.25), 'material × texture × vertex colour'),
      probe(48, 16, light(0.25, decode(188) * 0.5, 0.125), 'the same × instance colour'),
    ],
  },
  {
    name: 'color/vertex-colours-interpolate-in-linear-light',
    build: still((scene) => {
      scene.add(tile('#ffffff', at(32, 32), 64, coloredQuad([0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0])));
    }),
    probes: [[8, 40], [31, 31], [56, 16]].map(([x, y]) =>
      probe(x, y, light((x + 0.5) / 64, (y + 0.5) / 64, 0), 'red grows to the right and green downwards'),
    ),
  },
  {
    name: 'color/without-tone-mapping-light-clips-at-one',
    size: [48, 16],
    options: { toneMapping: 'none' },
    build: still((scene) => {
      scene.add(tile(unlit([4, 4, 4]), at(8, 8)));
      scene.add(tile(unlit([4, 0.5, 0.1]), at(24, 8)));
      scene.add(tile(unlit([0.9, 0.18, 0.002]), at(40, 8)));
    }),
    probes: [
      probe(8, 8, WHITE, 'four times white'),
      probe(24, 8, light(1, 0.5, 0.1), 'one channel clips and leaves the others alone'),
      probe(40, 8, light(0.9, 0.18, 0.002), 'no curve but that of sRGB'),
    ],
  },
];
