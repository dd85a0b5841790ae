import type { OwnedGeometry } from '../geometry/geometry';
import { mergeRanges, type Range } from '../geometry/ranges';
import { elementsOf, type Elements } from '../geometry/topology';
import { LineLinks } from './line-links';
import { fill, interleave, meshFormat, type MeshFormat, type MeshPacker, type Sources } from './mesh-packing';

/** The triangles of a quad, and of a second one that goes on from its end. */
const QUADS = [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5];

/** Every device takes a buffer of this many floats. Lines whose joins would need more go without them. */
const MAX_JOINED_FLOATS = 2 ** 26;

/**
 * The APIs rasterise lines and points differently, so each becomes a quad for the vertex shader to widen. Its corners
 * carry `a_other`: the far end, and their own index in the mesh. Where lines meet, each also carries the points before
 * and after it, and has a second quad for the bend at its end.
 */
export class QuadPacker implements MeshPacker {
  readonly format: MeshFormat;
  readonly units: number;
  readonly verticesPerUnit: number;
  readonly #positions: Float32Array;
  readonly #sources: Sources;
  readonly #elements: Elements;
  /** Set for lines that may be joined, whether or not any meet. */
  readonly #links: LineLinks | undefined;
  readonly #isJoined: boolean;

  constructor({ positions, topology, indices, joints, morphTargets }: OwnedGeometry, sources: Sources) {
    this.#positions = positions;
    this.#sources = sources;
    this.#elements = elementsOf(topology, indices, positions.length / 3);
    this.units = this.#elements.count;
    const joinedFormat = meshFormat('joined lines', sources);
    // The shader can't pose a line's neighbours.
    const mayJoin = topology !== 'points' && !joints && !morphTargets;
    const fits = 6 * this.units * joinedFormat.fields.length <= MAX_JOINED_FLOATS;
    this.#links = mayJoin && fits ? new LineLinks(positions, this.#elements) : undefined;
    this.#isJoined = !!this.#links?.anyMeet(0, this.units);
    this.format = this.#isJoined ? joinedFormat : meshFormat(topology === 'points' ? topology : 'lines', sources);
    this.verticesPerUnit = this.#isJoined ? 6 : 4;
  }

  listIndices(): Uint32Array {
    const corners = this.verticesPerUnit;
    const count = this.#isJoined ? 12 : 6;
    return new Uint32Array(this.units * count).map((_, i) => corners * Math.floor(i / count) + QUADS[i % count]);
  }

  pack([start, end]: Range): Float32Array {
    const { format, verticesPerUnit: corners } = this;
    const positions = this.#positions;
    const elementOf = (vertex: number): number => start + Math.floor(vertex / corners);
    const endOf = (vertex: number, flip: number): number =>
      this.#elements.vertexAt(elementOf(vertex), +(vertex % corners > 1) ^ flip);

    const count = (end - start) * corners;
    const vertices = interleave(this.#sources, format, count, (vertex) => endOf(vertex, 0));
    fill(vertices, format, 'a_other', positions, 3, (vertex) => endOf(vertex, 1));
    const { offsets, length } = format.fields;
    for (let i = 0; i < count; i++) vertices[i * length + offsets.a_other + 3] = endOf(i, 0);
    if (!this.#isJoined) return vertices;

    for (const side of ['before', 'after'] as const) {
      const neighbours = new Uint32Array(end - start).map((_, line) => this.#links![side](start + line));
      fill(vertices, format, `a_${side}`, positions, 3, (vertex) => neighbours[elementOf(vertex) - start]);
    }
    return vertices;
  }

  unitsWith(vertices: readonly Range[]): Range[] | undefined {
    const links = this.#links;
    const own = mergeRanges(vertices.flatMap((range) => this.#elements.findWith(range)));
    if (!links) return own;
    const neighbours = own.flatMap(([start, end]) => [links.neighbour(start, -1), links.neighbour(end - 1, 1)]);
    const all = mergeRanges([...own, ...neighbours.map((line): Range => [line, line + 1])]);
    if (this.#isJoined) return all;
    // The first lines to meet need another format.
    return all.some((range) => links.anyMeet(...range)) ? undefined : own;
  }
}
