import { DataTexture, defineMaterial, plane, Primitive, type Point, type SceneNode } from 'diptych';
import { vec3 } from 'gl-matrix';
import source from './ground.wgsl';

export type Tool = 'raise' | 'lower' | 'path' | 'flowers';

const { atan2, ceil, exp, floor, hypot, max, min, round, sin, tanh } = Math;
const Ground = defineMaterial(source);

const SIZE = 16;
/** Along each side. The paint has a texel for each vertex. */
const COUNT = 129;
const CELL = SIZE / (COUNT - 1);
const COLORS = { sand: '#f3dca6', grass: '#86c25a', cliff: '#b5927c', path: '#dcae74', petal: '#ff7d96' };

const toCell = (position: number): number => (position + SIZE / 2) / CELL;
const inGrid = (cell: number): number => min(max(cell, 0), COUNT - 1);

function firstHeight(x: number, z: number): number {
  const angle = atan2(x, z);
  const out = hypot(x, 1.1 * z) * (1 + 0.08 * sin(3 * angle + 1) + 0.05 * sin(5 * angle));
  const mesa = (east: number, south: number, radius: number): number =>
    0.5 + 0.5 * tanh(4 * (radius - hypot(x - east, z - south) + 0.1 * sin(3 * x + 2 * z)));
  return 0.55 - 2.6 * (1 - exp(-((out / 6) ** 4))) + 0.8 * mesa(0.1, -1.6, 1.7) + 0.7 * mesa(-0.3, -1.9, 0.85);
}

/** Land that can be sculpted and painted. Whatever is planted on it rises and sinks with it. */
export class Terrain extends Primitive {
  readonly #paint = new DataTexture({ format: 'rg8unorm', width: COUNT, height: COUNT });

  constructor() {
    super(plane({ size: SIZE, segments: COUNT - 1 }));
    this.material = new Ground({ uniforms: COLORS, textures: { paint: this.#paint } });
    this.reset();
  }

  reset(): void {
    const { positions } = this.mesh;
    for (let at = 0; at < positions.length; at += 3) positions[at + 1] = firstHeight(positions[at], positions[at + 2]);
    this.#settle(0, COUNT - 1, 0, COUNT - 1);
    this.#paint.update({ data: this.#paint.data.fill(0) });
    for (let t = 0; t < 1; t += 0.04) this.brush('path', [0.5 + 0.5 * sin(6 * t), 0, 2.6 - 2.6 * t], 0.55);
    for (let i = 0; i < 12; i++) this.brush('flowers', [[-1.2, 2, 0.6][i % 3], 0, [1.5, 0.9, -1.2][i % 3]], 1);
  }

  plant<Node extends SceneNode>(node: Node, x: number, z: number): Node {
    node.transform.setPosition(x, this.#heightAt(round(toCell(x)), round(toCell(z))), z);
    return this.add(node);
  }

  /** One dab, which writes in place and then names the part that changed. */
  brush(tool: Tool, [x, , z]: Readonly<Point>, radius: number): void {
    const [left, top] = [x, z].map((middle) => inGrid(floor(toCell(middle - radius)) - 1));
    const [right, bottom] = [x, z].map((middle) => inGrid(ceil(toCell(middle + radius)) + 1));
    const [{ positions }, { data }] = [this.mesh, this.#paint];
    const isPaint = tool === 'path' || tool === 'flowers';
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const i = row * COUNT + column;
        const weight = max(1 - (hypot(positions[3 * i] - x, positions[3 * i + 2] - z) / radius) ** 2, 0) ** 2;
        if (isPaint) {
          data[2 * i] += 0.4 * weight * ((tool === 'path' ? 255 : 0) - data[2 * i]);
          data[2 * i + 1] += 0.4 * weight * ((tool === 'flowers' ? 255 : 0) - data[2 * i + 1]);
        } else {
          positions[3 * i + 1] += (tool === 'raise' ? 0.08 : -0.08) * radius * weight;
        }
      }
    }
    if (isPaint) this.#paint.updateRegion({ x: left, y: top, width: right - left + 1, height: bottom - top + 1 });
    else this.#settle(left, right, top, bottom);
  }

  #heightAt(column: number, row: number): number {
    return this.mesh.positions[3 * (inGrid(row) * COUNT + inGrid(column)) + 1];
  }

  /** Renews the normals of a rectangle of vertices, uploads its rows, and puts everything back on the ground. */
  #settle(left: number, right: number, top: number, bottom: number): void {
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const west = this.#heightAt(column - 1, row) - this.#heightAt(column + 1, row);
        const north = this.#heightAt(column, row - 1) - this.#heightAt(column, row + 1);
        this.mesh.geometry.normals!.set(vec3.normalize([], [west, 2 * CELL, north]), 3 * (row * COUNT + column));
      }
      this.mesh.updateRange(row * COUNT + left, right - left + 1);
    }
    for (const child of this.children) this.plant(child, child.transform.position[0], child.transform.position[2]);
  }
}
