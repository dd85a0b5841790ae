import { Asset, checkNotDisposed, markEdited } from '../assets/asset';
import { markPartEdited } from '../assets/edit-log';
import { noteEdit } from '../assets/recent-edits';
import { checkMaterial, type Material } from '../materials/material';
import type { Box } from '../math/box';
import { checkArgumentCount, checkInteger, checkType, invalid, type Owner } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { checkVertices, GEOMETRY_OPTIONS, ownGeometry, type Geometry, type OwnedGeometry } from './geometry';
import { CHOOSER, type LevelSettings } from './levels';
import type { Range } from './ranges';
import type { Topology } from './topology';
import { VertexBounds } from './vertex-bounds';

export interface MeshOptions extends Geometry {
  name?: string;
  /** Drawn with wherever no override is given. */
  material?: Material;
  /** Simpler meshes that take its place where it is small on the screen: `new DetailLevels([{ mesh, below }])`. */
  detail?: LevelSettings<Mesh>;
}

const MESH_OPTIONS: OptionKinds<MeshOptions> = {
  ...GEOMETRY_OPTIONS,
  name: 'string',
  material: 'object',
  detail: 'object',
};
const NO_ATTRIBUTES = Object.freeze({});

/** Geometry with no place in the world. Any number of primitives share one mesh, and one copy of it on the GPU. */
export class Mesh extends Asset {
  #geometry!: OwnedGeometry;
  #bounds!: VertexBounds;
  #material: Material | undefined;
  #detail: LevelSettings<Mesh> | undefined;

  /** Copies the arrays that it is given. */
  constructor(options: MeshOptions) {
    super('Mesh', options?.name);
    checkArgumentCount(this, 'new Mesh', arguments.length, 1, 'one object, such as { ...geometry, material }');
    this.#setGeometry(checkOptions(this, options, MESH_OPTIONS));
    this.material = options.material;
    this.detail = options.detail;
  }

  /** The mesh's own arrays. After writing to one, call `update` or `updateRange`. */
  get geometry(): Readonly<OwnedGeometry> {
    return this.#geometry;
  }

  get positions(): Float32Array {
    return this.#geometry.positions;
  }

  /** The arrays that it was given as `attributes`. */
  get attributes(): Readonly<Record<string, Float32Array>> {
    return (this.#geometry.attributes ?? NO_ATTRIBUTES) as Record<string, Float32Array>;
  }

  get indices(): Uint32Array | undefined {
    return this.#geometry.indices;
  }

  get topology(): Topology {
    return this.#geometry.topology;
  }

  get vertexCount(): number {
    return this.positions.length / 3;
  }

  get bounds(): Box {
    return this.#bounds.box;
  }

  /** The default material. The mesh refers to it, and never disposes it. */
  get material(): Material | undefined {
    return this.#material;
  }

  set material(material: Material | undefined) {
    this.#material = checkMaterial(this, material);
    noteEdit(this.id);
  }

  /** Simpler meshes that take its place where it is small on the screen. It refers to them, and disposes none. */
  get detail(): LevelSettings<Mesh> | undefined {
    return this.#detail;
  }

  set detail(detail: LevelSettings<Mesh> | undefined) {
    const isValid = detail == null || CHOOSER in Object(detail);
    if (!isValid) throw invalid(this, 'detail', detail, 'new DetailLevels([{ mesh, below }])');
    this.#detail = detail ?? undefined;
    noteEdit(this.id);
  }

  /** Replaces the arrays given, and drops those given as `undefined`. An invalid result throws, and changes nothing. */
  update(changes: Partial<Geometry> = {}): void {
    checkNotDisposed(this);
    const geometry = { ...this.#geometry, ...checkOptions(this, changes, GEOMETRY_OPTIONS) };
    geometry.attributes &&= { ...this.attributes, ...geometry.attributes };
    this.#setGeometry(geometry);
    markEdited(this);
  }

  /** As `update()` after writing in place, where only these vertices changed. It skips indices and morph targets. */
  updateRange(firstVertex: number, count: number): void {
    checkNotDisposed(this);
    checkInteger(this, 'firstVertex', firstVertex, 0, this.vertexCount);
    checkInteger(this, 'count', count, 0, this.vertexCount - firstVertex);
    if (!count) return;
    const range: Range = [firstVertex, firstVertex + count];
    checkVertices(this, this.#geometry, range);
    this.#bounds.measure(...range);
    markPartEdited(this, range);
  }

  #setGeometry(geometry: Geometry): void {
    this.#geometry = Object.freeze(ownGeometry(this, geometry, this.#geometry));
    this.#bounds = new VertexBounds(this.positions);
  }
}

export function checkMesh(owner: Owner, mesh: Mesh): Mesh {
  return checkType(owner, 'mesh', mesh, Mesh, 'a Mesh');
}
