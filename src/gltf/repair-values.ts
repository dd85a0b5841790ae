import type { GLTF } from '@gltf-transform/core';
import { MAX_FLOAT } from '../math/checks';
import { extensionOf, LIGHTS } from './extensions';

/** Half the largest float, so that a height or the length of a matrix's column still fits in one. */
const LARGEST = MAX_FLOAT / 2;
const FLAGS = ['doubleSided', 'visible'];
const NAMED_LISTS = ['animations', 'cameras', 'images', 'materials', 'meshes', 'nodes', 'scenes', 'skins'] as const;

/** Brings a file's names, flags and numbers within what the constructors accept. Exporters are less strict. */
export function repairValues(json: GLTF.IGLTF): void {
  const lights = extensionOf<{ lights?: { range?: number }[] }>(json, LIGHTS)?.lights ?? [];
  // Exporters write their language's largest number for "no limit".
  for (const light of lights) if (light.range! > LARGEST) light.range = undefined;
  for (const { perspective } of json.cameras ?? []) {
    if (perspective && perspective.zfar! > LARGEST) perspective.zfar = undefined;
  }

  const holders: unknown[] = [lights, ...NAMED_LISTS.map((list) => json[list] ?? [])];
  while (holders.length) {
    const holder = holders.pop() as Record<string, unknown>;
    for (const key in holder) {
      const value = holder[key];
      if (key === 'extras' || value === undefined) continue;
      if (key === 'name') holder[key] = String(value ?? '');
      else if (FLAGS.includes(key)) holder[key] = value === null ? undefined : !!value;
      else if (typeof value === 'number' && Math.abs(value) > LARGEST) holder[key] = Math.sign(value) * LARGEST;
      else if (typeof value === 'object' && value) holders.push(value);
    }
  }

  // glTF Transform would give a camera with no far plane one at 100.
  for (const { perspective } of json.cameras ?? []) if (perspective) perspective.zfar ??= Infinity;
  for (const { matrix } of json.nodes ?? []) {
    if (matrix?.length === 16) [matrix[3], matrix[7], matrix[11], matrix[15]] = [0, 0, 0, 1];
  }
}
