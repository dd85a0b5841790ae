import { DiptychError } from '../backend/error';
import type { Mesh } from '../geometry/mesh';
import type { Owner } from '../math/checks';
import type { Material } from './material';

/** The override wins, then the mesh's default. The renderer has no material of its own to fall back on. */
export function effectiveMaterial(mesh: Mesh, override: Material | undefined): Material | undefined {
  return override ?? mesh.material;
}

export function noMaterial(drawer: Owner, mesh: Mesh): DiptychError {
  const message = `${drawer} draws ${mesh} with no material. Give it one, or set mesh.material.`;
  return new DiptychError('no-material', message, { subject: mesh });
}
