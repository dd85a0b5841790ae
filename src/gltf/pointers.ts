/** Resolves the JSON pointers of `KHR_animation_pointer` to the targets and properties of tracks. */
import type { GLTF } from '@gltf-transform/core';
import type { TrackProperty } from '../animation';
import { extensionOf, LIGHTS, POINTER } from './extensions';
import { addPointedExtension, materialConversions, type Conversion } from './material-pointers';

/** One track that a pointer needs. */
export interface Destination extends Conversion {
  readonly target: string;
}

/** A file, with what tracks call each of its nodes and materials. */
export interface PointerScope {
  readonly json: GLTF.IGLTF;
  readonly nodeKeys: readonly string[];
  readonly materialKeys: readonly string[];
}

/** By the part of a pointer that follows the index. `null` stands for a property that has no effect here. */
type Table = Record<string, Conversion | null>;

const NODE: Table = {
  'translation': { property: 'position', size: 3 },
  'rotation': { property: 'rotation', size: 4 },
  'scale': { property: 'scale', size: 3 },
  'extensions/KHR_node_visibility/visible': { property: 'visible' },
};

const LIGHT: Table = {
  'color': { property: 'color', size: 3 },
  'intensity': { property: 'intensity' },
  'range': { property: 'range' },
  'spot/innerConeAngle': { property: 'innerAngle' },
  'spot/outerConeAngle': { property: 'outerAngle' },
};

/** A camera's aspect follows the view. */
const CAMERA: Table = {
  'perspective/yfov': { property: 'fov', scale: 180 / Math.PI },
  'perspective/znear': { property: 'near' },
  'perspective/zfar': { property: 'far' },
  'perspective/aspectRatio': null,
  'orthographic/ymag': { property: 'height', scale: 2 },
  'orthographic/znear': { property: 'near' },
  'orthographic/zfar': { property: 'far' },
  'orthographic/xmag': null,
};

const FORM = new RegExp(`^/(nodes|meshes|materials|cameras|extensions/${LIGHTS}/lights)/(\\d+)/(.+)$`);

/** The pointer of a channel that has one. */
export function pointerOf({ target }: GLTF.IAnimationChannel): string | undefined {
  if ((target.path as string) !== 'pointer') return undefined;
  return String(extensionOf<{ pointer?: unknown }>(target, POINTER)?.pointer);
}

/** Call it before the materials are parsed. */
export function addPointedExtensions({ animations = [], materials = [] }: GLTF.IGLTF): void {
  for (const channel of animations.flatMap(({ channels }) => channels ?? [])) {
    const [, list, index, path] = FORM.exec(pointerOf(channel) ?? '') ?? [];
    if (list === 'materials' && materials[+index]) addPointedExtension(materials[+index], path);
  }
}

/** Gives nothing for a pointer to no known property. A mesh, a light or a camera has a track for each of its nodes. */
export function resolvePointer(pointer: string, scope: PointerScope): Destination[] | undefined {
  const { json, nodeKeys, materialKeys } = scope;
  const [, list, digits, path] = FORM.exec(pointer) ?? [];
  const index = +digits;
  const nodesWhere = (uses: (node: GLTF.INode) => boolean): string[] => nodeKeys.filter((_, i) => uses(json.nodes![i]));

  if (!list) return undefined;
  if (list === 'materials') {
    const conversions = json.materials?.[index] && materialConversions(json.materials[index], path);
    return conversions?.map((conversion) => ({ ...conversion, target: materialKeys[index] }));
  }
  if (list === 'nodes') {
    const node = json.nodes![index];
    return node && toEach([nodeKeys[index]], lookUp(NODE, path) ?? weights(path, json.meshes?.[node.mesh!]));
  }
  if (list === 'meshes') {
    // A node's own weights take the place of its mesh's.
    return toEach(nodesWhere((node) => node.mesh === index && !node.weights), weights(path, json.meshes?.[index]));
  }
  if (list === 'cameras') {
    if (!path.startsWith(`${json.cameras?.[index]?.type}/`)) return undefined;
    return toEach(nodesWhere((node) => node.camera === index), lookUp(CAMERA, path));
  }
  if (!extensionOf<{ lights?: unknown[] }>(json, LIGHTS)?.lights?.[index]) return undefined;
  const lit = nodesWhere((node) => extensionOf<{ light?: number }>(node, LIGHTS)?.light === index);
  return toEach(lit, lookUp(LIGHT, path));
}

function lookUp(table: Table, path: string): Conversion | null | undefined {
  return Object.keys(table).includes(path) ? table[path] : undefined;
}

function weights(path: string, mesh: GLTF.IMesh | undefined): Conversion | undefined {
  const [isWeights, one = 0] = /^weights(?:\/(\d+))?$/.exec(path) ?? [];
  const exists = isWeights && mesh?.primitives.some(({ targets = [] }) => +one < targets.length);
  return exists ? { property: path.replace('/', '.') as TrackProperty } : undefined;
}

function toEach(targets: readonly string[], conversion: Conversion | null | undefined): Destination[] | undefined {
  if (conversion === null) return [];
  return conversion && targets.map((target) => ({ ...conversion, target }));
}
