import { quads } from './quads.js';
import * as worlds from './worlds.js';

/**
 * `kind` names the function of an engine's adapter that draws the scene. `target` is how many times less CPU than the
 * fastest peer Diptych is to take. The last four guard against tuning that suits only the first six.
 */
export const SCENES = {
  static: { describe: worlds.still, count: 10_000, kind: 'primitives', target: 10 },
  moving: { describe: worlds.moving, count: 10_000, kind: 'primitives', target: 8 },
  instanced: { describe: worlds.instanced, count: 100_000, kind: 'instances', target: 1.5 },
  unique: { describe: worlds.unique, count: 2000, kind: 'primitives', target: 2.5 },
  transparent: { describe: worlds.transparent, count: 2000, kind: 'primitives', target: 3 },
  quads: { describe: quads, count: 20_000, kind: 'quads', target: 2 },
  hierarchy: { describe: worlds.hierarchy, count: 10_000, kind: 'primitives', target: 1 },
  offscreen: { describe: worlds.offscreen, count: 10_000, kind: 'primitives', target: 1 },
  churn: { describe: worlds.churn, count: 5000, kind: 'primitives', target: 1 },
  shadows: { describe: worlds.shadows, count: 2000, kind: 'primitives', target: 1 },
};
