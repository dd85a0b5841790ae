import { defineMaterial, Primitive, sphere, type Material, type Mesh, type Point, type SceneNode } from 'diptych';
import inkSource from './ink.wgsl';
import toonSource from './toon.wgsl';

export const Toon = defineMaterial(toonSource);
const Ink = defineMaterial({ ...inkSource, lit: false });
const ink = new Ink({ color: '#33202a', cull: 'front', maxDisplacement: 0.5 });

export const BALL = sphere({ radius: 1, segments: 20, rings: 12 });

/** Adds a mesh with a line of ink around it. */
export function inked(parent: SceneNode, mesh: Mesh, material: Material, position: Point, scale?: Point): Primitive {
  const part = parent.add(new Primitive(mesh, { material, position, scale }));
  part.add(new Primitive(mesh, { material: ink, castShadow: false }));
  return part;
}
