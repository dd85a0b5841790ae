import { forest } from './forest.js';
import { crowd, product } from './models.js';
import { quads } from './quads.js';
import * as worlds from './worlds.js';

/**
 * `kind` names the function of an engine's adapter that draws the scene. `target` is how many times less CPU Diptych is
 * to take than the fastest peer, or than the engine named by `against`: one number, or one for WebGL2 and one for
 * WebGPU. `mostWhole` limits its whole frame, as a share of that engine's. The last four guard against tuning that
 * suits only the others.
 */
export const SCENES = {
  static: { describe: worlds.still, count: 10_000, kind: 'primitives', target: [30, 20] },
  moving: { describe: worlds.moving, count: 10_000, kind: 'primitives', target: 15 },
  instanced: { describe: worlds.instanced, count: 100_000, kind: 'instances', target: 1.5 },
  unique: { describe: worlds.unique, count: 2000, kind: 'primitives', target: 6 },
  transparent: { describe: worlds.transparent, count: 2000, kind: 'primitives', target: 5 },
  quads: { describe: quads, count: 20_000, kind: 'quads', target: 3 },
  assembly: { describe: worlds.assembly, count: 5000, kind: 'primitives', target: 1, against: 'three-batched' },
  crowd: { describe: crowd, count: 500, kind: 'crowd', target: 5 },
  forest: { describe: forest, count: 100_000, kind: 'primitives', target: 20 },
  product: { describe: product, count: 1, kind: 'product', size: 384, mostWhole: 1 },
  hierarchy: { describe: worlds.hierarchy, count: 10_000, kind: 'primitives', target: 1 },
  offscreen: { describe: worlds.offscreen, count: 10_000, kind: 'primitives', target: 1 },
  churn: { describe: worlds.churn, count: 5000, kind: 'primitives', target: 1 },
  shadows: { describe: worlds.shadows, count: 2000, kind: 'primitives', target: 1 },
};
