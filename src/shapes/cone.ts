import type { Mesh } from '../geometry/mesh';
import { checkOptions, type OptionKinds } from '../math/options';
import { taperedCylinder, type CylinderOptions } from './cylinder';
import { SHAPE_OPTIONS } from './options';

export type ConeOptions = Omit<CylinderOptions, 'topRadius'>;

const CONE_OPTIONS: OptionKinds<ConeOptions> = {
  ...SHAPE_OPTIONS,
  radius: 'number',
  height: 'number',
  segments: 'number',
  capped: 'boolean',
};

/** A cone with its tip at +Y, centred on half its height. */
export function cone(options: ConeOptions = {}): Mesh {
  checkOptions('cone', options, CONE_OPTIONS);
  return taperedCylinder('cone', { ...options, topRadius: 0 });
}
