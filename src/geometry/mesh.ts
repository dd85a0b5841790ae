import { Asset, checkNotDisposed, markEdited } from '../assets/asset';
import { checkMaterial, type Material } from '../materials/material';
import { emptyBox, enclosePoints, freezeBox, type Box } from '../math/box';
import { checkArgumentCount, checkType, type Owner } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { GEOMETRY_OPTIONS, ownGeometry, type Geometry, type OwnedGeometry } from './geometry';
import type { Topology } from './topology';

export interface MeshOptions extends Geometry {
  name?: string;
  /** Drawn with wherever no override is given. */
  material?: Material;
}

const MESH_OPTIONS: OptionKinds<MeshOptions> = { ...GEOMETRY_OPTIONS, name: 'string', material: 'object' };

/** Geometry with no place in the world. Any number of primitives share one mesh, and one copy of it on the GPU. */
export class Mesh extends Asset {
  #geometry!: OwnedGeometry;
  #bounds!: Box;
  #material: Material | undefined;

  /** Copies the arrays that it is given. */
  constructor(options: MeshOptions) {
    super('Mesh', options?.name);
    checkArgumentCount(this, 'new Mesh', arguments.length, 1, 'one object, such as { ...geometry, material }');
    this.#setGeometry(checkOptions(this, options, MESH_OPTIONS));
    this.material = options.material;
  }

  /** The mesh's own arrays. After writing to one, call `update()`. */
  get geometry(): Readonly<OwnedGeometry> {
    return this.#geometry;
  }

  get positions(): Float32Array {
    return this.#geometry.positions;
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
    return this.#bounds;
  }

  /** The default material. The mesh refers to it, and never disposes it. */
  get material(): Material | undefined {
    return this.#material;
  }

  set material(material: Material | undefined) {
    this.#material = checkMaterial(this, material);
  }

  /** Replaces the arrays given, and drops those given as `undefined`. An invalid result throws, and changes nothing. */
  update(changes: Partial<Geometry> = {}): void {
    checkNotDisposed(this);
    this.#setGeometry({ ...this.#geometry, ...checkOptions(this, changes, GEOMETRY_OPTIONS) });
    markEdited(this);
  }

  #setGeometry(geometry: Geometry): void {
    this.#geometry = Object.freeze(ownGeometry(this, geometry, this.#geometry));
    this.#bounds = freezeBox(enclosePoints(emptyBox(), this.positions));
  }
}

export function checkMesh(owner: Owner, mesh: Mesh): Mesh {
  return checkType(owner, 'mesh', mesh, Mesh, 'a Mesh');
}
