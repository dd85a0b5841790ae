import { DirectionalLight, Shadow, StandardMaterial } from 'diptych';
import { pixelAt } from '../compare';
import { BLACK, decode, light, probe, reflected } from '../expected';
import { at, still, tile } from '../props';
import type { ConformanceScene, Picture } from '../scene';

const INTENSITY = 2;
const SUNLIT = INTENSITY * reflected({ base: 1, toLight: [-1, 0, 1] });
const ROW = 32;

/**
 * A box filter turns a straight edge into a ramp of constant slope. A sampler that was trusted to filter, and doesn't,
 * makes a staircase of it.
 */
function checkRamp(picture: Picture): void {
  const row = Array.from({ length: 40 }, (_, x) => decode(pixelAt(picture, 20 + x, ROW)[0]) / SUNLIT);
  const ramp = row.filter((share) => share > 0.02 && share < 0.98);
  if (ramp.length < 6) throw new Error(`the shadow's edge is ${ramp.length} pixels wide, and not three texels`);
  const slope = (ramp[ramp.length - 1] - ramp[0]) / (ramp.length - 1);
  for (const [x, share] of ramp.entries()) {
    if (Math.abs(share - ramp[0] - slope * x) < 0.015) continue;
    throw new Error(`the shadow's edge is not a straight ramp: ${ramp.map((each) => each.toFixed(2)).join(', ')}`);
  }
}

export const scenes: ConformanceScene[] = [
  {
    name: 'shadows/an-edge-is-a-straight-ramp',
    // The map is so small that a texel covers several pixels. The caster ends at x = 8, and its shadow at x = 40.
    build: still((scene) => {
      const shadow = new Shadow({ size: 64, cascades: 1, distance: 120 });
      scene.add(new DirectionalLight({ direction: [1, 0, -1], intensity: INTENSITY, shadow }));
      scene.add(tile(new StandardMaterial(), at(32, 32), 64));
      scene.add(tile(new StandardMaterial(), at(-24, 32, 32), 64));
    }),
    probes: [probe(20, ROW, BLACK, 'inside the shadow'), probe(59, ROW, light(SUNLIT), 'past its edge')],
    check: checkRamp,
  },
];
