import { evict } from '../assets/asset';
import { DiptychError } from '../backend/error';
import { last } from '../base/arrays';
import { Stateful } from '../base/stateful';
import type { Version } from '../base/version';
import { AFFINE_LENGTH, affineFromMat4, affineToMat4, applyParent } from '../math/affine';
import { emptyBox, type Box } from '../math/box';
import { checkArgumentCount, checkBoolean, checkFunction, checkInteger, checkType, invalid } from '../math/checks';
import { grow } from '../math/grow';
import { checkOptions, type OptionKinds } from '../math/options';
import { ChildArrays } from './child-arrays';
import { CAPPER, DRAWABLE, type Cap, type Drawable } from './seams';
import { checkClipPlanes, NO_PLANES, Section, type ClipPlane } from './section';
import { MARK_CHANGED, Transform, TRANSFORM_OPTIONS, WRITE_LOCAL, type TransformOptions } from './transform';

export interface NodeOptions extends TransformOptions {
  name?: string;
  visible?: boolean;
  layers?: number;
  clipPlanes?: readonly ClipPlane[];
  clipCap?: Cap;
}

/** @internal */
export const NODE_OPTIONS: OptionKinds<NodeOptions> = {
  ...TRANSFORM_OPTIONS,
  name: 'string',
  visible: 'boolean',
  layers: 'number',
  clipPlanes: 'object',
  clipCap: 'object',
};

export const DEFAULT_LAYERS = 1;
export const ALL_LAYERS = 0xffffffff;

export const INDEX = Symbol('index');
export const ROW = Symbol('row');
export const NEXT_IN_BRANCH = Symbol('nextInBranch');
export const ENCLOSE = Symbol('enclose');
export const SECTION = Symbol('section');

/** What a node needs of the index of the scene that it is in. */
export interface NodeIndex {
  /** When a node last left it. Until one does, all keep their rows. */
  readonly removedAt: Version;
  /** Each row's 3×4 matrix from its node's space to the world's, as of the scene's last update. */
  readonly matrices: Float64Array;
  /** When a row's matrix was last written, or `Infinity` while the scene has changes that it is yet to place. */
  placedAt(row: number): Version;
  add(node: SceneNode): void;
  remove(node: SceneNode): void;
  markChanged(row: number): void;
  removeFromBin(row: number): void;
}

let lastId = 0;

/** Something with a place in the hierarchy. */
export abstract class SceneNode extends Stateful {
  /** Unique among nodes, and rising in order of creation. */
  readonly id: number = ++lastId;
  name: string;
  /** @internal The index of the scene that the node is in. */
  [INDEX]: NodeIndex | undefined;
  /** @internal The node's row in that index. */
  [ROW] = -1;
  /** @internal Present while the node has clip planes or a cap of its own. */
  [SECTION]: Section | undefined;
  /** @internal Given by a node that makes its own draws. */
  declare readonly [DRAWABLE]?: Drawable;
  readonly #kind: string;
  readonly #transform: Transform;
  #visible = true;
  #layers = DEFAULT_LAYERS;
  #userData: Record<string, unknown> | undefined;
  // Siblings are linked, so that removing one of thousands takes no search and walking them takes no stack.
  #parent: SceneNode | undefined;
  #first: SceneNode | undefined;
  #last: SceneNode | undefined;
  #previous: SceneNode | undefined;
  #next: SceneNode | undefined;
  #children: ChildArrays<SceneNode> | undefined;

  /** `kinds` lists every option of the subclass. Any other is refused. */
  protected constructor(kind: string, options: NodeOptions = {}, kinds: Record<string, string> = NODE_OPTIONS) {
    super();
    checkOptions(kind, options, kinds);
    this.#kind = kind;
    this.name = options.name ?? '';
    this.#transform = new Transform(options, this);
    this.visible = options.visible ?? true;
    this.layers = options.layers ?? DEFAULT_LAYERS;
    if (options.clipPlanes) this.clipPlanes = options.clipPlanes;
    if (options.clipCap) this.clipCap = options.clipCap;
  }

  get transform(): Transform {
    return this.#transform;
  }

  /** Hiding a node hides all below it. */
  get visible(): boolean {
    return this.#visible;
  }

  set visible(visible: boolean) {
    if (visible === this.#visible) return;
    this.#visible = checkBoolean(this, 'visible', visible);
    this[MARK_CHANGED]();
  }

  /** A mask of 32 bits, 1 by default. A view draws the nodes that share a bit with it. Children keep their own. */
  get layers(): number {
    return this.#layers;
  }

  set layers(layers: number) {
    this.#layers = checkInteger(this, 'layers', layers, -(2 ** 31), ALL_LAYERS) >>> 0;
    this[MARK_CHANGED]();
  }

  /** Planes in the world that cut this node and all below it. Only what every one of them keeps is drawn. */
  get clipPlanes(): readonly ClipPlane[] {
    return this[SECTION]?.planes ?? NO_PLANES;
  }

  set clipPlanes(planes: readonly ClipPlane[]) {
    this.#setSection(checkClipPlanes(this, planes ?? NO_PLANES), this.clipCap);
  }

  /** A `ClipCap`, which fills the cuts in the closed meshes at and below this node. The nearest to a mesh applies. */
  get clipCap(): Cap | undefined {
    return this[SECTION]?.ownCap;
  }

  set clipCap(cap: Cap | undefined) {
    if (cap && !cap[CAPPER]) throw invalid(this, 'clipCap', cap, 'a ClipCap');
    this.#setSection(this.clipPlanes, cap || undefined);
  }

  /** Yours to fill. The renderer never reads it. */
  get userData(): Record<string, unknown> {
    return (this.#userData ??= {});
  }

  set userData(data: Record<string, unknown>) {
    this.#userData = data;
  }

  get parent(): SceneNode | undefined {
    return this.#parent;
  }

  /** In the order added. Later changes leave this array as it is, so it is safe to remove while looping over it. */
  get children(): readonly SceneNode[] {
    return (this.#children ??= new ChildArrays(() => this.#listChildren())).current;
  }

  /** A new box in the world around all that this node and those below it draw, hidden or not. */
  get worldBounds(): Box {
    const box = emptyBox();
    const world = this.transform.worldMatrix.slice();
    // The nodes from this one down to the latest, and their matrices. Each node then costs one product at any depth.
    const line: SceneNode[] = [this];
    let matrices = new Float64Array(AFFINE_LENGTH);
    affineFromMat4(matrices, 0, world);
    this[ENCLOSE]?.(box, world);
    for (let node = this.#first; node; node = node[NEXT_IN_BRANCH](this)) {
      while (last(line) !== node.#parent) line.pop();
      const at = (line.push(node) - 1) * AFFINE_LENGTH;
      matrices = grow(matrices, at + AFFINE_LENGTH);
      node.transform[WRITE_LOCAL](matrices, at);
      applyParent(matrices, at, matrices, at - AFFINE_LENGTH);
      node[ENCLOSE]?.(box, affineToMat4(world, matrices, at));
    }
    return box;
  }

  /** Takes `child` from any parent that it has. Its transform is kept, and is now relative to this node. */
  add<Child extends SceneNode>(child: Child): Child {
    checkArgumentCount(this, 'add', arguments.length, 1, 'one node to each call');
    checkNode(this, 'the child to add', child);
    if (child[INDEX] && !child.#parent) {
      throw new DiptychError(
        'invalid-hierarchy',
        `${child} can't be a child. Use a Group, or draw it as a second view.`,
      );
    }
    if (child.contains(this)) {
      throw new DiptychError(
        'cycle',
        `Adding ${child} to ${this} makes a cycle. Move ${this} out from under it first.`,
      );
    }
    if (child.#parent) child.#parent.#unlink(child);
    child.#parent = this;
    child.#previous = this.#last;
    if (this.#last) this.#last.#next = child;
    else this.#first = child;
    this.#last = child;
    this.#children?.added(child);
    child.#moveTo(this[INDEX]);
    return child;
  }

  /** Disposes nothing. A node that is not a child of this one is left where it is. */
  remove(child: SceneNode): void {
    checkArgumentCount(this, 'remove', arguments.length, 1, 'one node to each call');
    if (checkNode(this, 'the child to remove', child).#parent !== this) return;
    this.#unlink(child);
    child.#moveTo(undefined);
  }

  /** Whether `node` is this one or below it. */
  contains(node: SceneNode | undefined): boolean {
    if (node) checkNode(this, 'the node to look for', node);
    // A branch is no deeper than it has nodes. Counting them on the way up keeps adding to a long chain cheap.
    for (let counted = this.#first; counted && node && node !== this; counted = counted[NEXT_IN_BRANCH](this)) {
      node = node.#parent;
    }
    return node === this;
  }

  /** The first node with this name, from this one down. */
  find(name: string): SceneNode | undefined {
    if (typeof name !== 'string') throw invalid(this, 'the name to find', name, 'a string');
    if (this.name === name) return this;
    let node = this.#first;
    while (node && node.name !== name) node = node[NEXT_IN_BRANCH](this);
    return node;
  }

  /** Visits this node and all that are below it at the call, parents first. `visit` may add and remove nodes. */
  traverse(visit: (node: SceneNode) => void): void {
    checkFunction(this, 'visit', visit);
    const nodes: SceneNode[] = [this];
    for (let node = this.#first; node; node = node[NEXT_IN_BRANCH](this)) nodes.push(node);
    for (const node of nodes) visit(node);
  }

  override toString(): string {
    return `${this.#kind} ${this.name ? `"${this.name}"` : `#${this.id}`}`;
  }

  /** @internal The next node in a walk of `root` that takes parents first. */
  [NEXT_IN_BRANCH](root: SceneNode): SceneNode | undefined {
    return this.#first ?? SceneNode.#afterBranch(this, root);
  }

  /** @internal Has the scene place the node again before its next frame. */
  [MARK_CHANGED](): void {
    this[INDEX]?.markChanged(this[ROW]);
  }

  /** @internal Grows `box` around what this node itself draws, where `world` is its world matrix. */
  [ENCLOSE]?(box: Box, world: Float64Array): void;

  static #afterBranch(node: SceneNode, root: SceneNode): SceneNode | undefined {
    while (node !== root && !node.#next) node = node.#parent!;
    return node === root ? undefined : node.#next;
  }

  #listChildren(): SceneNode[] {
    const children = [];
    for (let child = this.#first; child; child = child.#next) children.push(child);
    return children;
  }

  #setSection(planes: readonly ClipPlane[], cap: Cap | undefined): void {
    const old = this[SECTION];
    this[SECTION] = planes.length || cap ? (old ?? new Section()) : undefined;
    this[SECTION]?.set(planes, cap);
    if (this[SECTION] === old) return;
    if (old) evict(old);
    this[MARK_CHANGED]();
  }

  #unlink(child: SceneNode): void {
    if (child.#previous) child.#previous.#next = child.#next;
    else this.#first = child.#next;
    if (child.#next) child.#next.#previous = child.#previous;
    else this.#last = child.#previous;
    child.#parent = child.#previous = child.#next = undefined;
    this.#children?.removed(child);
  }

  #moveTo(index: NodeIndex | undefined): void {
    if (this[INDEX] === index) return this[MARK_CHANGED]();
    this.traverse((node) => {
      node[INDEX]?.remove(node);
      index?.add(node);
    });
  }
}

function checkNode(owner: SceneNode, setting: string, node: SceneNode): SceneNode {
  return checkType(owner, setting, node, SceneNode as never, 'a node, such as new Primitive(mesh)');
}

/** A node that draws nothing, and moves and hides its children together. */
export class Group extends SceneNode {
  constructor(options?: NodeOptions) {
    super('Group', options);
  }
}
