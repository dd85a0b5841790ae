import type { Mesh } from '../geometry/mesh';
import { taperedCylinder, type CylinderOptions } from './cylinder';

export type ConeOptions = Omit<CylinderOptions, 'topRadius'>;

/** A cone with its tip at +Y, centred on half its height. */
export function cone(options: ConeOptions = {}): Mesh {
  return taperedCylinder('cone', { ...options, topRadius: 0 });
}
