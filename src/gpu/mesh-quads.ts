import type { Draw } from '../backend/pass';
import type { Mesh } from '../geometry/mesh';
import { mergeRanges, type Range } from '../geometry/ranges';
import { cornersOf, elementsOf, isList, type Elements } from '../geometry/topology';
import type { Gpu } from './gpu';
import { LineLinks } from './line-links';
import { interleave, meshFormat, sourcesOf, stillFit } from './mesh-packing';
import type { MeshExtras, MeshFormat, MeshStore, Sources } from './mesh-packing';
import { WordTexture } from './word-texture';

/**
 * The APIs rasterise lines and points differently, so the vertex shader makes a quad of each, and a second one for the
 * bend at the end of a joined line. Every corner pulls its vertex from a texture, which so holds each vertex only once.
 *
 * The first word says where the list of elements starts, and the vertices lie between the two. An entry in the list has
 * the element's vertices; for a joined line, the vertices before and after it; and then any measure of it. Points and
 * separate lines that take their vertices in order need no list.
 */
export class QuadStore implements MeshStore {
  format!: MeshFormat;
  readonly pulled: WordTexture;
  #sources!: Sources;
  #elements!: Elements;
  /** Set for lines that may be joined, whether or not any meet. */
  #links: LineLinks | undefined;
  #isJoined = false;
  #measures: Uint32Array | undefined;
  #listStart = 0;

  constructor(gpu: Gpu) {
    this.pulled = new WordTexture(gpu);
  }

  upload(mesh: Mesh, extras: MeshExtras): void {
    const { positions, topology, indices, joints, morphTargets } = mesh.geometry;
    const { vertexCount } = mesh;
    const elements = (this.#elements = elementsOf(topology, indices, vertexCount));
    const isLines = topology !== 'points';
    // The shader can't pose a line's neighbours.
    this.#links = isLines && !joints && !morphTargets ? new LineLinks(positions, elements) : undefined;
    const isJoined = (this.#isJoined = !!this.#links?.anyMeet(0, elements.count));
    const measures = (this.#measures = extras.measure && new Uint32Array(extras.measure(positions, elements).buffer));
    const isListed = indices || !isList(topology) || isJoined || measures;
    const entryLength = isListed ? (isJoined ? 4 : cornersOf(topology)) + (measures ? 1 : 0) : 0;
    this.#sources = sourcesOf(mesh, extras);
    this.format = meshFormat(isJoined ? 'joined lines' : isLines ? 'lines' : 'points', this.#sources, entryLength);

    this.#listStart = 1 + vertexCount * this.format.fields.length;
    this.pulled.reserve(this.#listStart + elements.count * entryLength, mesh);
    this.pulled.write(0, Uint32Array.of(this.#listStart));
    this.#writeVertices([0, vertexCount]);
    if (isListed) this.#writeEntries([0, elements.count]);
  }

  uploadEdits(vertices: readonly Range[]): boolean {
    // One vertex can change the measure of every line after it.
    if (this.#measures || !stillFit(this.#sources, vertices)) return false;
    const lines = this.#links ? this.#linesAround(this.#links, vertices) : [];
    if (this.#isJoined) for (const range of lines) this.#writeEntries(range);
    // The first lines to meet need another format.
    else if (lines.some((range) => this.#links!.anyMeet(...range))) return false;
    for (const range of vertices) this.#writeVertices(range);
    return true;
  }

  fill(draw: Draw): void {
    draw.vertexBuffers.length = 0;
    draw.indexBuffer = undefined;
    draw.count = this.#elements.count * (this.#isJoined ? 12 : 6);
  }

  release(): void {
    this.pulled.release();
  }

  /** The lines that have any of the vertices, and their neighbours. */
  #linesAround(links: LineLinks, vertices: readonly Range[]): Range[] {
    const own = mergeRanges(vertices.flatMap((range) => this.#elements.findWith(range)));
    const neighbours = own.flatMap(([start, end]) => [links.neighbour(start, -1), links.neighbour(end - 1, 1)]);
    return mergeRanges([...own, ...neighbours.map((line): Range => [line, line + 1])]);
  }

  #writeVertices(range: Range): void {
    this.pulled.write(1 + range[0] * this.format.fields.length, interleave(this.#sources, this.format, range));
  }

  #writeEntries([start, end]: Range): void {
    const length = this.format.entryLength!;
    const words = new Uint32Array((end - start) * length);
    for (let element = start, at = 0; element < end; element++) {
      words[at++] = this.#elements.vertexAt(element, 0);
      if (length > 1) words[at++] = this.#elements.vertexAt(element, 1);
      if (this.#isJoined) {
        words[at++] = this.#links!.before(element);
        words[at++] = this.#links!.after(element);
      }
      if (this.#measures) words[at++] = this.#measures[element];
    }
    this.pulled.write(this.#listStart + start * length, words);
  }
}
