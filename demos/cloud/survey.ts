import { Mesh } from 'diptych';
import { seededRandom } from '../props/random';
import { noise, riverAt, SIDE, smoothstep, WATER_LEVEL, type Terrain } from './terrain';

const TREES = 6000;
const HOUSES = 46;
/** The shares of the points that fall on those. The rest reach the ground. */
const [ON_TREES, ON_HOUSES] = [0.34, 0.01];

/** How bright a slope is under a sun in the south-west, given how much it rises to the east and to the south. */
function hillshade(east: number, south: number): number {
  return 0.16 + Math.max(0.72 * east - 0.3 * south + 0.62, 0) / Math.sqrt(1 + east * east + south * south);
}

/** The points that a laser in an aircraft would return, each with its strength and its height above the ground. */
class Survey {
  readonly positions: Float32Array;
  readonly returns: Float32Array;
  readonly #terrain: Terrain;
  readonly #random = seededRandom();
  #count = 0;

  constructor(terrain: Terrain, count: number) {
    this.#terrain = terrain;
    this.positions = new Float32Array(3 * count);
    this.returns = new Float32Array(2 * count);
    for (let tree = 0; tree < TREES; tree++) this.#scanTree(Math.floor((ON_TREES * count) / TREES));
    for (let house = 0; house < HOUSES; house++) this.#scanHouse(house, Math.floor((ON_HOUSES * count) / HOUSES));
    this.#scanGround(count - this.#count);
  }

  #add(x: number, y: number, z: number, strength: number, aboveGround: number): void {
    const point = this.#count++;
    this.positions[3 * point] = x;
    this.positions[3 * point + 1] = y;
    this.positions[3 * point + 2] = z;
    this.returns[2 * point] = strength * (0.92 + 0.16 * this.#random());
    this.returns[2 * point + 1] = aboveGround;
  }

  #scanGround(count: number): void {
    const [terrain, random, columns] = [this.#terrain, this.#random, Math.ceil(Math.sqrt(count))];
    for (let i = 0; i < count; i++) {
      const x = (((i % columns) + 0.5 * random()) / columns - 0.5) * SIDE;
      const z = ((Math.floor(i / columns) + 0.5 * random()) / columns - 0.5) * SIDE;
      const y = terrain.heightAt(x, z);
      this.#add(x, y, z, hillshade(terrain.heightAt(x + 1, z) - y, terrain.heightAt(x, z + 1) - y), 0);
    }
  }

  /** Spruces grow in stands, between the meadows and the tree line. */
  #findSoil(): [x: number, y: number, z: number] {
    for (;;) {
      const [x, z] = [0.98 * (this.#random() - 0.5) * SIDE, 0.98 * (this.#random() - 0.5) * SIDE];
      const y = this.#terrain.heightAt(x, z);
      const climate = smoothstep(6, 12, y - WATER_LEVEL) * smoothstep(125, 60, y - WATER_LEVEL);
      if (this.#random() < climate * smoothstep(0.42, 0.6, noise(x / 85 + 20, z / 85))) return [x, y, z];
    }
  }

  #scanTree(count: number): void {
    const random = this.#random;
    const [x, y, z] = this.#findSoil();
    const height = 9 + 12 * random() + 10 * noise(x / 60, z / 60);
    for (let i = 0; i < count; i++) {
      const down = Math.sqrt((i + 0.5) / count);
      const [east, south] = [Math.cos(2.4 * i), Math.sin(2.4 * i)];
      // The branches grow in whorls.
      const radius = 0.19 * height * down * (0.55 + 0.45 * ((6 * down) % 1));
      const up = height * (1 - 0.85 * down);
      const strength = hillshade(-1.5 * east, -1.5 * south) * (1 - 0.6 * down);
      this.#add(x + radius * east, y + up, z + radius * south, strength, up);
    }
  }

  /** The village lines both banks. */
  #scanHouse(house: number, count: number): void {
    const random = this.#random;
    const x = -150 + 8 * house + 5 * random();
    const z = riverAt(x) + (house % 2 ? 1 : -1) * (30 + 18 * (house & 2) + 8 * random());
    const [y, length] = [this.#terrain.heightAt(x, z), 9 + 6 * random()];
    for (let i = 0; i < count; i++) {
      let [along, across] = [2 * random() - 1, 2 * random() - 1];
      if (i % 4 === 0) along = Math.sign(along);
      if (i % 4 === 1) across = Math.sign(across);
      const isWall = i % 4 < 2;
      const up = (8 - 3.5 * Math.abs(across)) * (isWall ? random() : 1);
      const strength = isWall ? 0.4 - 0.2 * along : 1.5 * hillshade(0, -0.8 * Math.sign(across));
      this.#add(x + 0.5 * length * along, y + up, z + 4 * across, strength, up);
    }
  }
}

export function survey(terrain: Terrain, count: number): Mesh {
  const { positions, returns } = new Survey(terrain, count);
  return new Mesh({ name: 'Survey', topology: 'points', positions, attributes: { returns } });
}
