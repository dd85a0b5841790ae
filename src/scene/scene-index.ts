import { evict } from '../assets/asset';
import { lastIndexWhere } from '../base/arrays';
import { nextVersion, NO_VERSION, type Version } from '../base/version';
import { AFFINE_LENGTH, applyParent, isIdentity } from '../math/affine';
import { grow } from '../math/grow';
import { BinTable } from './bin-table';
import { Light } from './light';
import { Merger } from './merger';
import { Primitive } from './primitive';
import { INDEX, NEXT_IN_BRANCH, ROW, SECTION, type NodeIndex, type SceneNode } from './scene-node';
import { DRAWABLE } from './seams';
import type { Section } from './section';
import { WRITE_LOCAL } from './transform';

/** A row for every node of one scene, brought up to date by visiting only what has changed. */
export class SceneIndex extends BinTable implements NodeIndex {
  /** In order of creation, as are `drawables`, so that how a scene was put together never shows in its picture. */
  readonly lights: Light[] = [];
  /** Nodes that make their own draws, such as instancers. */
  readonly drawables: SceneNode[] = [];
  protected override merger: Merger = new Merger(this);
  removedAt = NO_VERSION;
  readonly #nodes: (SceneNode | undefined)[] = [];
  /** The nodes that have a section of their own, and by row, the nearest section at or above each node. */
  readonly #sectioned = new Set<SceneNode>();
  readonly #sections: (Section | undefined)[] = [];
  readonly #freeRows: number[] = [];
  /** Whether each row and all above it are visible. */
  #shown = new Uint8Array(0);
  /** The rows that the next update must visit, as a flag for each row and as a list. */
  #isChanged = new Uint8Array(0);
  #changedRows = new Uint32Array(0);
  #changedCount = 0;
  /** For each row, the latest update that has found all changes at and above it. */
  #searchedIn = new Float64Array(0);
  /** And the latest that placed it. */
  #placedIn = new Float64Array(0);
  #update = NO_VERSION;
  /** Until the scene itself is moved, its children's own matrices are their world matrices. It has row 0. */
  #rootMoved = false;

  ownerOf(row: number): SceneNode {
    return this.#nodes[row]!;
  }

  sectionOf(row: number): Section | undefined {
    return this.#sections[row];
  }

  placedAt(row: number): Version {
    return this.#changedCount ? Infinity : this.#placedIn[row];
  }

  /** The most planes that any cap has to follow. */
  get cappedPlanes(): number {
    let most = 0;
    if (!this.#sectioned.size) return most;
    for (const { [SECTION]: section } of this.#sectioned) {
      if (section?.cap) most = Math.max(most, section.planeCount);
    }
    return most;
  }

  add(node: SceneNode): void {
    const row = this.#freeRows.pop() ?? this.#nodes.length;
    this.reserve(row);
    this.#shown = grow(this.#shown, row + 1);
    this.#isChanged = grow(this.#isChanged, row + 1);
    this.#changedRows = grow(this.#changedRows, row + 1);
    this.#searchedIn = grow(this.#searchedIn, row + 1);
    this.#placedIn = grow(this.#placedIn, row + 1);
    this.#nodes[row] = node;
    this.#sections[row] = undefined;
    this.ranks[row] = node.id;
    node[INDEX] = this;
    node[ROW] = row;
    this.markChanged(row);
    const list = this.#listFor(node);
    list?.splice(lastIndexWhere(list, (other) => other.id < node.id) + 1, 0, node);
  }

  remove(node: SceneNode): void {
    const row = node[ROW];
    const list = this.#listFor(node);
    list?.splice(list.indexOf(node), 1);
    node[DRAWABLE]?.removed?.();
    this.#sectioned.delete(node);
    if (node[SECTION]) evict(node[SECTION]);
    this.#sections[row] = node[INDEX] = undefined;
    this.removeFromBin(row);
    this.#nodes[row] = undefined;
    this.#freeRows.push(row);
    this.removedAt = nextVersion();
  }

  markChanged(row: number): void {
    if (this.#isChanged[row]) return;
    this.#isChanged[row] = 1;
    this.#changedRows[this.#changedCount++] = row;
  }

  /** Places every changed node, and all below it, once. */
  update(): void {
    const isChanged = this.#isChanged;
    this.#update = nextVersion();
    for (let i = 0; i < this.#changedCount; i++) {
      const row = this.#changedRows[i];
      const changed = this.#nodes[row];
      if (changed && isChanged[row]) {
        const top = this.#highestChanged(changed);
        for (let node: SceneNode | undefined = top; node; node = node[NEXT_IN_BRANCH](top)) this.#place(node);
      }
      isChanged[row] = 0;
    }
    this.#changedCount = 0;
    this.updateBins();
  }

  /** No ancestor is looked at twice in one update, however many of the nodes below it have changed. */
  #highestChanged(top: SceneNode): SceneNode {
    const update = this.#update;
    for (let above = top.parent; above && this.#searchedIn[above[ROW]] !== update; above = above.parent) {
      this.#searchedIn[above[ROW]] = update;
      if (this.#isChanged[above[ROW]]) top = above;
    }
    return top;
  }

  #listFor(node: SceneNode): SceneNode[] | undefined {
    if (node instanceof Light) return this.lights;
    return node[DRAWABLE] && this.drawables;
  }

  #place(node: SceneNode): void {
    const { matrices } = this;
    const { parent } = node;
    const row = node[ROW];
    node.transform[WRITE_LOCAL](matrices, row * AFFINE_LENGTH);
    if (!parent) this.#rootMoved = !isIdentity(matrices);
    else if (parent.parent || this.#rootMoved) {
      applyParent(matrices, row * AFFINE_LENGTH, matrices, parent[ROW] * AFFINE_LENGTH);
    }
    const shown = node.visible && (!parent || this.#shown[parent[ROW]] === 1);
    this.#shown[row] = shown ? 1 : 0;
    this.masks[row] = shown ? node.layers : 0;
    this.#isChanged[row] = 0;
    this.#placedIn[row] = this.#update;
    const section = node[SECTION] || this.#sectioned.size ? this.#placeSection(node) : undefined;
    this.#sections[row] = section;
    if (node instanceof Primitive) this.putInBin(row, node, section);
  }

  /** Gives the section that cuts the node. */
  #placeSection(node: SceneNode): Section | undefined {
    const own = node[SECTION];
    const above = node.parent && this.#sections[node.parent[ROW]];
    if (own) {
      own.parent = above;
      this.#sectioned.add(node);
    } else if (this.#sections[node[ROW]] !== above) {
      this.#sectioned.delete(node);
    }
    return own ?? above;
  }
}
