import { evict, VERSION } from '../assets/asset';
import { NO_VERSION } from '../base/version';
import { effectiveMaterial } from '../materials/effective-material';
import { COPY_FROM, type Material } from '../materials/material';
import type { MaterialLender, MaterialLoan } from '../scene/material-lender';
import type { MeshNode } from '../scene/mesh-node';
import type { Appearance, MeshPart } from './meshes';
import type { SharedMaterials } from './shared-materials';

/** Which materials one copy of a model shows: those of its variant, with a clone of each that a clip is animating. */
export class CopyMaterials implements MaterialLender {
  readonly shared: SharedMaterials;
  readonly #parts: ReadonlyMap<MeshNode, MeshPart>;
  /** By the shared material, and also by its clone. */
  readonly #loans = new Map<Material, Loan>();
  #variant = -1;

  constructor(shared: SharedMaterials, parts: ReadonlyMap<MeshNode, MeshPart>) {
    this.shared = shared;
    this.#parts = parts;
  }

  /** An index among the variants, or -1 for the file's default materials. */
  get variant(): number {
    return this.#variant;
  }

  set variant(variant: number) {
    for (const [node, part] of this.#parts) {
      if (!part.variants.size) continue;
      const { mesh, material } = appearanceOf(part, variant);
      // A mesh that the app has put in its place stays.
      if (node.mesh === appearanceOf(part, this.#variant).mesh) node.mesh = mesh;
      const loan = this.#loans.get(material);
      if (loan?.isActive) node.material = loan.own;
      else show(node, material);
    }
    this.#variant = variant;
  }

  find(name: string): Material | undefined {
    return this.shared.find(name);
  }

  loanOf(material: Material): MaterialLoan | undefined {
    if (!this.#loans.has(material) && this.shared.has(material)) {
      const loan = new Loan(material, this.shared.clone(material), this.#parts);
      this.#loans.set(material, loan).set(loan.own, loan);
    }
    return this.#loans.get(material);
  }
}

class Loan implements MaterialLoan {
  readonly shared: Material;
  readonly own: Material;
  readonly #parts: ReadonlyMap<MeshNode, unknown>;
  #borrowers = 0;
  /** Of the shared material, when its values were last copied. */
  #version = NO_VERSION;

  constructor(shared: Material, own: Material, parts: ReadonlyMap<MeshNode, unknown>) {
    this.shared = shared;
    this.own = own;
    this.#parts = parts;
  }

  get isActive(): boolean {
    return this.#borrowers > 0;
  }

  begin(): void {
    if (this.#borrowers++) return;
    this.refresh();
    this.#replace(this.shared, this.own);
  }

  end(): void {
    if (--this.#borrowers) return;
    this.#replace(this.own, this.shared);
    this.#version = NO_VERSION;
    evict(this.own);
  }

  refresh(): void {
    if (this.#version === this.shared[VERSION]) return;
    this.own[COPY_FROM](this.shared);
    this.#version = this.shared[VERSION];
  }

  #replace(old: Material, material: Material): void {
    for (const node of this.#parts.keys()) {
      if (effectiveMaterial(node.mesh, node.material) === old) show(node, material);
    }
  }
}

function appearanceOf(part: MeshPart, variant: number): Appearance {
  return part.variants.get(variant) ?? part;
}

/** A mesh's default needs no override, and the node then follows any change of that default. */
function show(node: MeshNode, material: Material): void {
  node.material = material === node.mesh.material ? undefined : material;
}
