import type { GLTF } from '@gltf-transform/core';
import { DRACO, EXTENSIONS, INSTANCING, VARIANTS } from './extensions';
import type { LoadJob } from './load-job';
import { variantNames } from './variants';

const MAPPINGS = `meshes.*.primitives.*.extensions.${VARIANTS}.mappings.*`;

/** For each list, the paths in a file that hold indices into it. `*` is every item or property. */
const REFERENCES = {
  accessors: [
    'meshes.*.primitives.*.attributes.*',
    'meshes.*.primitives.*.indices',
    'meshes.*.primitives.*.targets.*.*',
    'skins.*.inverseBindMatrices',
    'animations.*.samplers.*.input',
    'animations.*.samplers.*.output',
    `nodes.*.extensions.${INSTANCING}.attributes.*`,
  ],
  buffers: ['bufferViews.*.buffer', 'bufferViews.*.extensions.*.buffer'],
  bufferViews: [
    'accessors.*.bufferView',
    'accessors.*.sparse.*.bufferView',
    'images.*.bufferView',
    `meshes.*.primitives.*.extensions.${DRACO}.bufferView`,
  ],
  cameras: ['nodes.*.camera'],
  images: ['textures.*.source', 'textures.*.extensions.*.source'],
  materials: ['meshes.*.primitives.*.material', `${MAPPINGS}.material`],
  meshes: ['nodes.*.mesh'],
  nodes: ['scenes.*.nodes.*', 'nodes.*.children.*', 'skins.*.joints.*', 'animations.*.channels.*.target.node'],
  samplers: ['textures.*.sampler'],
  scenes: ['scene'],
  skins: ['nodes.*.skin'],
  textures: [
    'materials.*.*.index',
    'materials.*.pbrMetallicRoughness.*.index',
    ...EXTENSIONS.map(({ EXTENSION_NAME }) => `materials.*.extensions.${EXTENSION_NAME}.*.index`),
  ],
  variants: [`${MAPPINGS}.variants.*`],
} satisfies Partial<Record<keyof GLTF.IGLTF | 'variants', string[]>>;

/** glTF Transform treats an index that is out of range as a missing property, and would build a wrong model. */
export function checkReferences(json: GLTF.IGLTF, job: LoadJob): void {
  const lists = { ...json, variants: variantNames(json) };
  for (const [list, paths] of Object.entries(REFERENCES)) {
    const count = lists[list as keyof typeof REFERENCES]?.length ?? 0;
    const check = (index: unknown, place: string): void => {
      if (Number.isInteger(index) && (index as number) >= 0 && (index as number) < count) return;
      throw job.invalid(`${place} is ${JSON.stringify(index)}, but the file has ${count} ${list}`);
    };
    for (const path of paths) visit(json, path.split('.'), '', check);
  }
}

function visit(
  value: unknown,
  [step, ...rest]: string[],
  place: string,
  check: (index: unknown, place: string) => void,
): void {
  if (step === undefined) return check(value, place.slice(1));
  if (typeof value !== 'object' || !value) return;
  for (const key of step === '*' ? Object.keys(value) : [step]) {
    const inner = (value as Record<string, unknown>)[key];
    if (inner === undefined || key === 'extras') continue;
    visit(inner, rest, Array.isArray(value) ? `${place}[${key}]` : `${place}.${key}`, check);
  }
}

/** Gives each node's parent, having checked that the nodes form trees. */
export function checkHierarchy({ nodes = [] }: GLTF.IGLTF, job: LoadJob): (number | undefined)[] {
  const parents: (number | undefined)[] = [];
  nodes.forEach(({ children = [] }, parent) => {
    for (const child of children) {
      if ((parents[child] ??= parent) !== parent) throw job.invalid(`nodes[${child}] has two parents`);
    }
  });
  const rooted = new Set([...nodes.keys()].filter((node) => parents[node] === undefined));
  for (const node of rooted) for (const child of nodes[node].children ?? []) rooted.add(child);
  const stray = nodes.findIndex((_, node) => !rooted.has(node));
  if (stray >= 0) throw job.invalid(`nodes[${stray}] is in or below a cycle of nodes`);
  return parents;
}
