import { lastIndexWhere } from '../base/arrays';
import type { Drawable } from '../frame/mesh-pass';
import type { Light } from '../lighting/light';
import { AFFINE_LENGTH, applyParent, isIdentity } from '../math/affine';
import { grow } from '../math/grow';
import { BinTable } from './bin-table';
import type { SceneNode } from './scene-node';

/** A row for every node of one scene, brought up to date by visiting only what has changed. */
export class SceneIndex extends BinTable {
  /** In order of creation, as are `drawables`, so that how a scene was put together never shows in its picture. */
  readonly lights: Light[] = [];
  /** Nodes that draw themselves, such as instancers. */
  readonly drawables: (SceneNode & Drawable)[] = [];
  readonly #nodes: (SceneNode | undefined)[] = [];
  readonly #freeSlots: number[] = [];
  /** Whether each row and all above it are visible. */
  #shown = new Uint8Array(0);
  #stale = new Uint8Array(0);
  #staleSlots = new Uint32Array(0);
  #staleCount = 0;
  /** Until the scene itself is moved, its children's own matrices are their world matrices. It has row 0. */
  #rootMoved = false;

  drawer(slot: number): SceneNode {
    return this.#nodes[slot]!;
  }

  add(node: SceneNode): void {
    const slot = this.#freeSlots.pop() ?? this.#nodes.length;
    this.reserve(slot);
    this.#shown = grow(this.#shown, slot + 1);
    this.#stale = grow(this.#stale, slot + 1);
    this.#staleSlots = grow(this.#staleSlots, slot + 1);
    this.#nodes[slot] = node;
    this.ranks[slot] = node.id;
    node.index = this;
    node.slot = slot;
    this.touch(slot);
    node.entered?.(this);
  }

  remove(node: SceneNode): void {
    node.leaving?.(this);
    this.unfile(node.slot);
    this.#nodes[node.slot] = node.index = undefined;
    this.#freeSlots.push(node.slot);
  }

  touch(slot: number): void {
    if (this.#stale[slot]) return;
    this.#stale[slot] = 1;
    this.#staleSlots[this.#staleCount++] = slot;
  }

  /** Places every changed node, and all below it, once. */
  update(): void {
    const stale = this.#stale;
    for (let i = 0; i < this.#staleCount; i++) {
      const slot = this.#staleSlots[i];
      let top = this.#nodes[slot];
      if (top && stale[slot]) {
        for (let above = top.parent; above; above = above.parent) if (stale[above.slot]) top = above;
        for (let node: SceneNode | undefined = top; node; node = node.following(top)) this.#place(node);
      }
      stale[slot] = 0;
    }
    this.#staleCount = 0;
    this.tidy();
  }

  #place(node: SceneNode): void {
    const { matrices } = this;
    const { slot, parent } = node;
    node.transform.writeAffine(matrices, slot * AFFINE_LENGTH);
    if (!parent) this.#rootMoved = !isIdentity(matrices);
    else if (parent.parent || this.#rootMoved) {
      applyParent(matrices, slot * AFFINE_LENGTH, matrices, parent.slot * AFFINE_LENGTH);
    }
    const shown = node.visible && (!parent || this.#shown[parent.slot] === 1);
    this.#shown[slot] = shown ? 1 : 0;
    this.masks[slot] = shown ? node.layers : 0;
    this.#stale[slot] = 0;
    node.placed?.(this);
  }
}

/** Adds a node to one of an index's lists. */
export function enlist<Node extends SceneNode>(list: Node[], node: Node): void {
  list.splice(lastIndexWhere(list, (other) => other.id < node.id) + 1, 0, node);
}

export function delist<Node extends SceneNode>(list: Node[], node: Node): void {
  list.splice(list.indexOf(node), 1);
}
