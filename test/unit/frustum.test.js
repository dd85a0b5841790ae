import fc from 'fast-check';
import { mat4 } from 'gl-matrix';
import { Frustum } from '../../src/math/frustum';

const within = (min, max) => fc.double({ min, max, noNaN: true });
const sphere = fc.tuple(within(-20, 20), within(-20, 20), within(-40, 10), within(0, 3));

test.each([30, Infinity])('filtering rows agrees with testing each, for a far plane at %d', (far) => {
  const frustum = new Frustum();
  frustum.set(mat4.perspectiveZO(new Float64Array(16), 1, 1.5, 0.5, far));
  const property = fc.property(fc.array(sphere, { minLength: 2, maxLength: 50 }), (list) => {
    const spheres = new Float64Array(list.flat());
    const rows = Uint32Array.from(list.keys()).reverse();
    const [first, last] = [rows[0], rows.at(-1)];
    const inView = [...rows.subarray(1, -1)].filter((row) => frustum.intersects(spheres, 4 * row));
    const end = frustum.filter(spheres, rows, 1, rows.length - 1);
    expect([...rows.subarray(0, end), rows.at(-1)]).toEqual([first, ...inView, last]);
  });
  fc.assert(property, { seed: 1 });
});
