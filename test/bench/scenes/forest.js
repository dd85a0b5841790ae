import { box } from './box.js';
import { FAR, SIZE, seededRandom } from './setting.js';

const ALL_TREES = 100_000;
const FOV = 60;
const SLOPE = Math.tan((FOV * Math.PI) / 360);
/** So that the view, a triangle on the ground, holds a twentieth of the trees. */
const SPACING = Math.sqrt((20 * SLOPE * FAR * FAR) / ALL_TREES);
const [RADIUS, HEIGHT] = [0.8, 3];
const START = FAR / 2;

/** A cone around the origin, with no base. */
function cone(sides) {
  const around = Array.from({ length: sides }, (_, i) => [Math.cos, Math.sin].map((f) => f((2 * Math.PI * i) / sides)));
  const slant = Math.hypot(RADIUS, HEIGHT);
  const normals = around.flatMap(([x, z]) => [(x * HEIGHT) / slant, RADIUS / slant, (z * HEIGHT) / slant]);
  return {
    positions: new Float32Array([
      ...around.flatMap(([x, z]) => [RADIUS * x, -HEIGHT / 2, RADIUS * z]),
      ...[0, HEIGHT / 2, 0],
    ]),
    normals: new Float32Array([...normals, 0, 1, 0]),
    indices: new Uint16Array(around.flatMap((_, i) => [i, sides, (i + 1) % sides])),
  };
}

function level(mesh, below) {
  return { mesh, below, from: (Math.hypot(2 * RADIUS, HEIGHT, 2 * RADIUS) * SIZE) / (2 * SLOPE * below) };
}

/** Fewer trees are those nearest to the view, which therefore shows the same. @returns {import('./worlds.js').World} */
export function forest(count) {
  const random = seededRandom();
  const side = Math.ceil(Math.sqrt(ALL_TREES));
  const jittered = (cell) => SPACING * (cell - side / 2 + random());
  const placeOf = (_, i) => [jittered(i % side), HEIGHT / 2, jittered(Math.floor(i / side))];
  const all = Array.from({ length: ALL_TREES }, placeOf);
  const outside = ([x, , z]) => Math.max(Math.abs(x) - SLOPE * (START - z), START - z - FAR);
  const limit = Float64Array.from(all, outside).sort()[count - 1];
  const places = [[0, -0.5, 0], ...all.filter((place) => outside(place) <= limit)];
  const camera = { fov: FOV };

  function advance(frame) {
    const z = START + 10 * Math.sin(frame / 50);
    Object.assign(camera, { position: [0, 12, z], target: [0, 10, z - 20] });
  }

  advance(0);
  return {
    meshes: [cone(32), cone(12), cone(4), box(2 * FAR, 1, 2 * FAR)],
    levels: [level(1, 20), level(2, 8)],
    materials: [[0.1, 0.5, 0.15], [0.4, 0.35, 0.2]].map((color) => ({ color, opacity: 1 })),
    nodes: places.map((_, i) => (i ? { mesh: 0, material: 0 } : { mesh: 3, material: 1 })),
    positions: new Float32Array(places.flat()),
    rotations: new Float32Array(places.flatMap(() => [0, 0, 0, 1])),
    moved: new Uint32Array(0),
    replaced: new Uint32Array(0),
    shadowRadius: 1.2 * START,
    camera,
    advance,
  };
}

/**
 * For engines that leave levels of detail to the app. The function that it gives calls `show(node, mesh)` for each node
 * whose level has changed.
 */
export function levelSwitcher({ levels, nodes, positions, camera }, show) {
  const shown = new Uint8Array(nodes.length);
  const [near, far] = levels;
  return () => {
    const [x, y, z] = camera.position;
    // Node 0 is the ground.
    for (let i = 1; i < shown.length; i++) {
      const squared = (positions[3 * i] - x) ** 2 + (positions[3 * i + 1] - y) ** 2 + (positions[3 * i + 2] - z) ** 2;
      const mesh = squared > far.from ** 2 ? far.mesh : squared > near.from ** 2 ? near.mesh : 0;
      if (mesh !== shown[i]) show(i, (shown[i] = mesh));
    }
  };
}
