import { checkMesh, type Mesh } from '../geometry/mesh';
import { effectiveMaterial } from '../materials/effective-material';
import { checkMaterial, type Material } from '../materials/material';
import { checkBoolean, checkNumber } from '../math/checks';
import type { OptionKinds } from '../math/options';
import { INDEX, NODE_OPTIONS, ROW, SceneNode, type NodeOptions } from './scene-node';
import { MARK_CHANGED } from './transform';

export interface MeshNodeOptions extends NodeOptions {
  /** Overrides the mesh's default material. */
  material?: Material;
  renderOrder?: number;
  castShadow?: boolean;
  receiveShadow?: boolean;
}

const MESH_NODE_OPTIONS: OptionKinds<MeshNodeOptions> = {
  ...NODE_OPTIONS,
  material: 'object',
  renderOrder: 'number',
  castShadow: 'boolean',
  receiveShadow: 'boolean',
};

/** A node that draws a mesh. It refers to the mesh and the material, and never disposes either. */
export abstract class MeshNode extends SceneNode {
  #mesh: Mesh;
  #material: Material | undefined;
  #renderOrder = 0;
  #castShadow: boolean;
  #receiveShadow: boolean;

  protected constructor(kind: string, mesh: Mesh, options: MeshNodeOptions = {}) {
    super(kind, options, MESH_NODE_OPTIONS);
    this.#mesh = checkMesh(this, mesh);
    this.material = options.material;
    this.renderOrder = options.renderOrder ?? 0;
    this.#castShadow = options.castShadow ?? true;
    this.#receiveShadow = options.receiveShadow ?? true;
  }

  get mesh(): Mesh {
    return this.#mesh;
  }

  set mesh(mesh: Mesh) {
    this.#mesh = checkMesh(this, mesh);
    changeBin(this);
  }

  /** The override. While it is `undefined`, the mesh's default is drawn. */
  get material(): Material | undefined {
    return this.#material;
  }

  set material(material: Material | undefined) {
    this.#material = checkMaterial(this, material);
    changeBin(this);
  }

  /** Lower orders draw first, among opaque things and among transparent ones. Default 0. */
  get renderOrder(): number {
    return this.#renderOrder;
  }

  set renderOrder(order: number) {
    this.#renderOrder = checkNumber(this, 'renderOrder', order);
    changeBin(this);
  }

  /** Whether it blocks lights that have a shadow. Default true. */
  get castShadow(): boolean {
    return this.#castShadow;
  }

  set castShadow(cast: boolean) {
    this.#castShadow = checkBoolean(this, 'castShadow', cast);
    changeBin(this);
  }

  /** Default true. */
  get receiveShadow(): boolean {
    return this.#receiveShadow;
  }

  set receiveShadow(receive: boolean) {
    this.#receiveShadow = checkBoolean(this, 'receiveShadow', receive);
    changeBin(this);
  }

  /** Whether the effective material is transparent. False with no material. */
  get hasTransparency(): boolean {
    return effectiveMaterial(this.#mesh, this.#material)?.isTransparent ?? false;
  }
}

/** Has the scene choose the node's bin again before its next frame. */
export function changeBin(node: MeshNode): void {
  node[INDEX]?.removeFromBin(node[ROW]);
  node[MARK_CHANGED]();
}
