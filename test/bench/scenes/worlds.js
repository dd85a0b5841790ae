import { box } from './box.js';
import { palette, seededRandom } from './setting.js';

/**
 * A scene of lit meshes, as data that knows no engine.
 * @typedef {object} World
 * @property {{ positions: Float32Array, normals: Float32Array, indices: Uint16Array }[]} meshes
 * @property {{ color: number[], opacity: number }[]} materials Matte, and not metal.
 * @property {{ mesh: number, material: number, parent?: number }[]} nodes Parents come first.
 * @property {Float32Array} positions Three for each node, relative to its parent.
 * @property {Float32Array} rotations A quaternion for each node.
 * @property {Uint32Array} moved The nodes that take a new pose every frame.
 * @property {Uint32Array} replaced The nodes that are removed every frame, and made anew with a new pose.
 * @property {{ fov: number, position: number[], target: number[] }} camera
 * @property {number} [shadowRadius] If given, everything casts and takes shadows, and lies this near the origin.
 * @property {{ mesh: number, below: number, from: number }[]} [levels] What takes the place of mesh 0, where that is
 *   under so many pixels across, and so from that distance on.
 * @property {(frame: number) => void} advance Writes the poses and the camera of a frame.
 */

const RADIUS = 50;
const DEPTH = 8;
const TREE = 2 ** DEPTH - 1;

const range = (count) => Array.from({ length: count }, (_, i) => i);
const paints = (count, opacity = 1) => palette(count).map((color) => ({ color, opacity }));

/** Sized so that any number of cubes cover about the same pixels, and leave enough bare that a missing one shows. */
const cubeSide = (count) => Math.sqrt(3300 / count);

function pointInShell(random, inner, outer) {
  const y = 2 * random() - 1;
  const angle = 2 * Math.PI * random();
  const distance = Math.cbrt(inner ** 3 + random() * (outer ** 3 - inner ** 3));
  const level = Math.sqrt(1 - y * y);
  return [distance * level * Math.cos(angle), distance * y, distance * level * Math.sin(angle)];
}

export function orbit(frame) {
  return { fov: 60, position: [100 * Math.sin(frame / 100), 50, 100 * Math.cos(frame / 100)], target: [0, 0, 0] };
}

/** By default, a ball of still cubes in 8 materials, all in view of an orbiting camera. @returns {World} */
function world(count, options) {
  const { meshes = [box(cubeSide(count))], materials = paints(8), view = orbit, shadowRadius } = options;
  const { place = (random) => pointInShell(random, 0, RADIUS), parentOf = () => undefined } = options;
  const { moves = () => false, isReplaced = () => false } = options;
  const random = seededRandom();
  const all = range(count);
  const homes = new Float32Array(all.flatMap((node) => place(random, node)));
  const positions = new Float32Array(3 * count);
  const rotations = new Float32Array(4 * count);
  const moved = Uint32Array.from(all.filter(moves));
  const replaced = Uint32Array.from(all.filter(isReplaced));
  const camera = view(0);

  function pose(node, frame) {
    const angle = node + frame / 50;
    const sin = Math.sin(angle);
    const cos = Math.cos(angle);
    positions[3 * node] = homes[3 * node] + sin;
    positions[3 * node + 1] = homes[3 * node + 1] + cos;
    positions[3 * node + 2] = homes[3 * node + 2];
    rotations[4 * node] = (2 / 7) * sin;
    rotations[4 * node + 1] = (3 / 7) * sin;
    rotations[4 * node + 2] = (6 / 7) * sin;
    rotations[4 * node + 3] = cos;
  }

  function advance(frame) {
    for (const node of moved) pose(node, frame);
    for (const node of replaced) pose(node, frame);
    Object.assign(camera, view(frame));
  }

  for (const node of all) pose(node, 0);
  const nodes = all.map((i) => ({ mesh: i % meshes.length, material: i % materials.length, parent: parentOf(i) }));
  return { meshes, materials, nodes, positions, rotations, moved, replaced, camera, shadowRadius, advance };
}

export const still = (count) => world(count, {});

export const moving = (count) => world(count, { moves: () => true });

export const instanced = (count) => world(count, { materials: paints(1), moves: () => true });

function differentBoxes(count) {
  const random = seededRandom(count);
  const side = () => cubeSide(count) * (0.5 + random());
  return range(count).map(() => box(side(), side(), side()));
}

export function unique(count) {
  return world(count, { meshes: differentBoxes(count), materials: paints(count / 10) });
}

export function assembly(count) {
  return world(count, { meshes: differentBoxes(count), materials: paints(count) });
}

export const transparent = (count) => world(count, { materials: paints(8, 0.75) });

/** Binary trees, each numbered as a heap is. */
export function hierarchy(count) {
  return world(count, {
    parentOf: (node) => (node % TREE ? node - (node % TREE) + (((node % TREE) - 1) >> 1) : undefined),
    place: (random, node) => pointInShell(random, 0, node % TREE ? 6 : 0.7 * RADIUS),
    moves: (node) => node % 100 === 50,
  });
}

/** The camera is at the centre of a shell, and a square view of 68° takes in a tenth of all directions. */
export function offscreen(count) {
  return world(count, {
    meshes: [box(3 * cubeSide(count))],
    place: (random) => pointInShell(random, RADIUS, 2 * RADIUS),
    view: (frame) => ({ fov: 68, position: [0, 0, 0], target: [Math.sin(frame / 50), 0, Math.cos(frame / 50)] }),
  });
}

export const churn = (count) => world(count, { isReplaced: (node) => node % 10 === 0 });

/** Cubes above a slab. Some move, so that no engine can keep its shadow map. */
export function shadows(count) {
  const result = world(count, {
    place: (random) => [60 * random() - 30, 5 + 20 * random(), 60 * random() - 30],
    moves: (node) => node % 10 === 1,
    shadowRadius: 1.2 * RADIUS,
  });
  result.nodes[0].mesh = result.meshes.push(box(80, 1, 80)) - 1;
  result.positions.set([0, 0, 0]);
  result.rotations.set([0, 0, 0, 1]);
  return result;
}
