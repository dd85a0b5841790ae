import { DiptychError } from '../backend/error';
import { last } from '../base/arrays';
import type { Mesh } from '../geometry/mesh';
import { AFFINE_LENGTH, affineFromMat4, affineToMat4, applyParent } from '../math/affine';
import { emptyBox, encloseBox, enclosePoints, type Box } from '../math/box';
import { checkArgumentCount, checkBoolean, checkInteger, checkVector, MAX_FLOAT } from '../math/checks';
import { parseColor, type Color, type Rgba } from '../math/color';
import { OptionNames } from '../math/option-names';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Floats, Numbers, Point } from '../math/vectors';
import { MeshNode, type MeshNodeOptions } from '../scene/mesh-node';
import { ENCLOSE, SceneNode } from '../scene/scene-node';
import { DRAWABLE } from '../scene/seams';
import { TRANSFORM_OPTIONS, type TransformOptions } from '../scene/transform';
import { checkAttributes, checkFinite, checkPacked, checkPackedAttributes, checkRotations } from './instance-checks';
import { InstancerDrawable } from './instancer-drawable';

/** An instance's transform is relative to its instancer's. */
export interface InstanceOptions extends TransformOptions {
  /** Multiplies the material's colour. Its alpha counts only where the material is not opaque. */
  color?: Color;
  /** The part of the material's textures that the mesh's `uvs` span, as `[u, v, width, height]`. */
  uvRect?: Numbers;
  visible?: boolean;
  /** Values of your own for custom shaders, by name: a number, or from two to four. One that isn't given is zero. */
  attributes?: Readonly<Record<string, number | Numbers>>;
}

/** A copy of one instance's values. */
export interface Instance {
  position: Point;
  rotation: [x: number, y: number, z: number, w: number];
  scale: Point;
  /** Linear RGBA. */
  color: Rgba;
  uvRect: [u: number, v: number, width: number, height: number];
  visible: boolean;
  /** Left out where the instancer has none. */
  attributes?: Record<string, number | number[]>;
}

/** Instances side by side. Each array may be longer than `count` needs, and is copied. */
export interface PackedInstances {
  count: number;
  /** x, y, z. Give doubles where floats would be too coarse, far from the instancer's origin. */
  positions?: Float32Array | Float64Array;
  /** x, y, z, w. */
  rotations?: Float32Array;
  /** x, y, z. */
  scales?: Float32Array;
  /** Linear r, g, b, a; or r, g, b if there are exactly three numbers for each instance. */
  colors?: Float32Array;
  /** u, v, width, height. */
  uvRects?: Float32Array;
  /** By name. The first array of a name has exactly one, two, three or four numbers for each instance. */
  attributes?: Readonly<Record<string, Float32Array>>;
}

const INSTANCE_NAMES = new OptionNames<InstanceOptions>({
  ...TRANSFORM_OPTIONS,
  color: 'any',
  uvRect: 'object',
  visible: 'boolean',
  attributes: 'object',
});
const PACKED_OPTIONS: OptionKinds<PackedInstances> = {
  count: 'number',
  positions: 'object',
  rotations: 'object',
  scales: 'object',
  colors: 'object',
  uvRects: 'object',
  attributes: 'object',
};

/** At 16 bytes each, as many as fit the smallest largest buffer of any device. */
const MAX_INSTANCES = 2 ** 24;
const HIDDEN = [0];
const SHOWN = [1];

const affine = new Float64Array(2 * AFFINE_LENGTH);

/** Very many copies of one mesh, with no node for each. An instance looks just as a primitive in its place would. */
export class MeshInstancer extends MeshNode {
  /** @internal */
  override readonly [DRAWABLE]: InstancerDrawable = new InstancerDrawable(this);
  readonly #instances = this[DRAWABLE].instances;

  constructor(mesh: Mesh, options?: MeshNodeOptions) {
    super('MeshInstancer', mesh, options);
  }

  /** How many instances are live. */
  get count(): number {
    return this.#instances.count;
  }

  /** Adds an instance and returns its id, which a later `add` may reuse once this one is removed. */
  override add(instance?: InstanceOptions & { transform?: never }): number;
  /** Adds a child node, as on any other node. */
  override add<Child extends SceneNode>(child: Child): Child;
  override add(instance: InstanceOptions | SceneNode = {}): unknown {
    checkArgumentCount(this, 'add', arguments.length, 1, 'one instance or node to each call');
    if (instance instanceof SceneNode) return super.add(instance);
    const instances = this.#instances;
    const id = last(instances.free) ?? checkInteger(this, 'count', instances.end + 1, 1, MAX_INSTANCES) - 1;
    const color = this.#check(instance);
    if (instances.free.pop() === undefined) instances.resize(id + 1);
    instances.revive(id, id + 1);
    this.#write(id, instance, color);
    return id;
  }

  /** Changes the values given, and keeps the rest. */
  set(id: number, changes: InstanceOptions): void {
    this.#write(this.#checkId(id), changes, this.#check(changes));
  }

  get(id: number): Instance {
    const { rotations, scales, colors, uvRects, shown, attributes } = this.#instances;
    const position: number[] = [];
    this.#instances.readPosition(this.#checkId(id), position, 0);
    const own = [...attributes].map(([name, column]) => [name, column.size > 1 ? column.get(id) : column.values[id]]);
    return {
      position,
      rotation: rotations.get(id),
      scale: scales.get(id),
      color: colors.get(id),
      uvRect: uvRects.get(id),
      visible: shown.values[id] === 1,
      ...(own.length > 0 && { attributes: Object.fromEntries(own) }),
    } as Instance;
  }

  has(id: number): boolean {
    return typeof id === 'number' && id < this.#instances.end && this.#instances.live[id] === 1;
  }

  /** The live ids, in rising order. */
  *ids(): IterableIterator<number> {
    for (let id = 0; id < this.#instances.end; id++) if (this.has(id)) yield id;
  }

  /** Removes an instance by its id, or a child node. Every other id stays as it is. */
  override remove(id: number | SceneNode): void {
    checkArgumentCount(this, 'remove', arguments.length, 1, 'one id or node to each call');
    if (typeof id === 'object') return super.remove(id);
    const { live, shown, free } = this.#instances;
    live[this.#checkId(id)] = 0;
    shown.set(id, HIDDEN);
    free.push(id);
    if (!this.count) this.clear();
  }

  /** Removes every instance. */
  clear(): void {
    this.setInstances({ count: 0 });
  }

  /** Makes slots 0 to `count` − 1 the live ones. Where an array is left out, only those live before keep values. */
  setInstances(packed: PackedInstances): void {
    const { count, positions, rotations, scales, colors, uvRects } = checkOptions(this, packed, PACKED_OPTIONS);
    const instances = this.#instances;
    const colorSize = colors?.length === 3 * count ? 3 : 4;
    checkInteger(this, 'count', count, 0, MAX_INSTANCES);
    const bounds = positions && this.#measure(positions, count);
    if (rotations) {
      checkPacked(this, 'rotations', rotations, count, 4);
      checkRotations(this, rotations, count);
    }
    if (scales) this.#checkNumbers('scales', scales, count, 3);
    if (colors) this.#checkNumbers('colors', colors, count, colorSize);
    if (uvRects) this.#checkNumbers('uvRects', uvRects, count, 4);
    const attributes = checkPackedAttributes(this, instances.attributes, packed.attributes ?? {}, count);

    const kept = instances.end;
    instances.resize(count);
    for (let id; (id = instances.free.pop()) !== undefined; ) {
      if (id >= count) continue;
      instances.revive(id, id + 1);
      instances.widenForPositions(id, id + 1);
    }
    if (kept < count) instances.revive(kept, count);
    if (positions) instances.setAllPositions(positions, count);
    if (rotations) instances.rotations.setAll(rotations, count);
    if (scales) instances.scales.setAll(scales, count);
    if (colors) instances.use(instances.colors).setAll(colors, count, colorSize);
    if (uvRects) instances.use(instances.uvRects).setAll(uvRects, count);
    for (const [name, values, size] of attributes) instances.useAttribute(name, size).setAll(values, count);

    if (bounds || !count) instances.positionBounds = bounds ?? emptyBox();
    else instances.widenForPositions(kept, count);
  }

  /** From one instance's own space to the world's. */
  worldMatrixOf(id: number): Float64Array;
  worldMatrixOf<Out extends Floats>(id: number, out: Out): Out;
  worldMatrixOf(id: number, out: Floats = new Float64Array(16)): Floats {
    affineFromMat4(affine, AFFINE_LENGTH, this.transform.worldMatrix);
    return this.#toWorld(this.#checkId(id), out);
  }

  /** @internal */
  override [ENCLOSE](box: Box, world: Float64Array): void {
    const matrix = new Float64Array(16);
    affineFromMat4(affine, AFFINE_LENGTH, world);
    for (const id of this.ids()) encloseBox(box, this.mesh.bounds, this.#toWorld(id, matrix));
  }

  /** The instancer's own matrix must be in the second half of `affine`. */
  #toWorld(id: number, out: Floats): Floats {
    this.#instances.writeAffine(id, affine, 0);
    applyParent(affine, 0, affine, AFFINE_LENGTH);
    return affineToMat4(out, affine, 0);
  }

  #checkId(id: number): number {
    if (this.has(id)) return id;
    throw new DiptychError(
      'no-instance',
      `${this} has no instance ${id}. Use an id from add that has not been removed.`,
    );
  }

  /** Gives the colour, parsed. */
  #check(instance: InstanceOptions): Rgba | undefined {
    INSTANCE_NAMES.check(this, instance);
    const { position, rotation, scale, uvRect, color, visible, attributes } = instance;
    if (position != null) checkVector(this, 'position', position, 3);
    if (rotation != null) checkRotations(this, checkVector(this, 'rotation', rotation, 4), 1);
    if (scale != null) checkVector(this, 'scale', scale, 3);
    if (uvRect != null) checkVector(this, 'uvRect', uvRect, 4);
    if (visible !== undefined) checkBoolean(this, 'visible', visible);
    if (attributes !== undefined) checkAttributes(this, this.#instances.attributes, attributes);
    return color === undefined ? undefined : parseColor(this, 'color', color);
  }

  #checkNumbers(name: string, packed: Float32Array, count: number, size: number): void {
    checkPacked(this, name, packed, count, size);
    checkFinite(this, name, packed, count * size);
  }

  /** Checks positions and bounds them, in one pass over the array. */
  #measure(positions: Floats, count: number): Box {
    checkPacked(this, 'positions', positions, count, 3);
    const bounds = enclosePoints(emptyBox(), positions, 0, 3 * count);
    const { min, max } = bounds;
    const farthest = Math.max(-min[0], -min[1], -min[2], max[0], max[1], max[2]);
    if (!(farthest <= MAX_FLOAT)) checkFinite(this, 'positions', positions, 3 * count);
    return bounds;
  }

  #write(id: number, instance: InstanceOptions, color: Rgba | undefined): void {
    const { position, rotation, scale, uvRect, visible, attributes } = instance;
    const instances = this.#instances;
    if (position) instances.setPosition(id, position);
    if (rotation) instances.rotations.set(id, rotation);
    if (scale) instances.scales.set(id, scale);
    if (color) instances.use(instances.colors).set(id, color);
    if (uvRect) instances.use(instances.uvRects).set(id, uvRect);
    if (visible !== undefined) instances.shown.set(id, visible ? SHOWN : HIDDEN);
    for (const name in attributes) {
      const value = attributes[name];
      const numbers = typeof value === 'number' ? [value] : value;
      instances.useAttribute(name, numbers.length).set(id, numbers);
    }
    instances.widenForPositions(id, id + 1);
  }
}
