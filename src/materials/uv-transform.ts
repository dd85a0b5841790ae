import { checkChoice, checkNumber, checkVector, type Owner } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Vec2 } from '../math/vectors';

/** How a texture lies on a mesh, as in glTF's `KHR_texture_transform`: UVs are scaled, then turned, then moved. */
export interface UvTransform {
  /** 0 for the mesh's `uvs`, 1 for its `uvs1`. */
  set?: 0 | 1;
  offset?: Vec2;
  /** In radians, counter-clockwise. */
  rotation?: number;
  scale?: Vec2;
}

const OPTIONS: OptionKinds<UvTransform> = { set: 'number', offset: 'object', rotation: 'number', scale: 'object' };

/** Checks the transform of one of a material's textures, and gives a frozen copy. */
export function ownUvTransform(material: Owner, texture: string, given: UvTransform): UvTransform {
  const owner = `The UV transform of the ${texture} of ${material}`;
  const copy = { ...checkOptions(owner, given, OPTIONS) };
  checkChoice(owner, 'set', copy.set ?? 0, [0, 1]);
  checkNumber(owner, 'rotation', copy.rotation ?? 0);
  for (const name of ['offset', 'scale'] as const) {
    const pair = copy[name];
    if (pair !== undefined) copy[name] = Object.freeze([...checkVector(owner, name, pair, 2)]);
  }
  return Object.freeze(copy);
}

/** The two rows that `mapUv` reads in shaders. The first ends with the set. */
export function packUvTransform({
  set = 0,
  offset = [0, 0],
  rotation = 0,
  scale = [1, 1],
}: UvTransform = {}): number[] {
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  return [cos * scale[0], sin * scale[1], offset[0], set, -sin * scale[0], cos * scale[1], offset[1], 0];
}
