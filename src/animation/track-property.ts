import type { Material } from '../materials/material';
import { invalid, type Owner } from '../math/checks';
import { unknownName } from '../math/options';
import { MATERIAL_FACTORS, materialProperty, type MaterialPath } from './material-properties';
import { NODE_PROPERTIES, type NodeProperty } from './node-properties';
import type { Property } from './property';

/** A property of a node, of a light or a camera, one morph weight, or a property of a material. */
export type TrackProperty = keyof typeof NODE_PROPERTIES | `weights.${number}` | `material.${MaterialPath}`;

/** @internal What a track's `property` stands for. */
export type ParsedProperty = {
  /** The same for all the tracks that blend with each other, such as `weights` and `weights.2`. */
  readonly key: string;
  /** Which of the property's numbers is the track's first. */
  readonly first: number;
  readonly sizes: readonly number[] | undefined;
} & (
  | { readonly of: 'node'; readonly property: NodeProperty }
  | { readonly of: 'material'; readonly property: Property<Material> }
);

const MATERIAL = 'material.';

/** @internal */
export function parseProperty(owner: Owner, name: string): ParsedProperty {
  if (name === undefined) throw invalid(owner, 'property', name, "the name of one, such as 'position'");
  const nodeNames = Object.keys(NODE_PROPERTIES);
  const weight = /^weights\.(\d+)$/.exec(name);
  if (weight) return { of: 'node', key: 'weights', first: +weight[1], sizes: [1], property: NODE_PROPERTIES.weights };
  if (nodeNames.includes(name)) {
    const property: NodeProperty = NODE_PROPERTIES[name as keyof typeof NODE_PROPERTIES];
    return { of: 'node', key: name, first: 0, sizes: property.sizes, property };
  }
  const property = name.startsWith(MATERIAL) && materialProperty(name.slice(MATERIAL.length));
  if (property) return { of: 'material', key: name, first: 0, sizes: property.sizes, property };
  throw unknownName(owner, 'property', name, [...nodeNames, ...MATERIAL_FACTORS.map((factor) => MATERIAL + factor)]);
}
