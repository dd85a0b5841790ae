/** Why a node that is drawn comes out black. */
import { vec3 } from 'gl-matrix';
import { cornersOf } from '../geometry/topology';
import { REACH, STATE, VALUES, type Material } from '../materials/material';
import { AimedLight, type Light } from '../scene/light';
import { LocalLight } from '../scene/local-light';
import type { MeshNode } from '../scene/mesh-node';
import { Primitive } from '../scene/primitive';
import type { Scene } from '../scene/scene';
import { shaderOf } from '../shading/material-shader';
import { facesSeen, type Face } from './faces';
import type { Finding } from './finding';
import { materialOf, sphereOf, whyLeftOut, type ViewScope } from './presence';

export function whyDark(scene: Scene, drawn: readonly MeshNode[], scope: ViewScope): Finding[] {
  const unlit = drawn.filter((node) => needsLight(node, materialOf(node, scope)!));
  if (!unlit.length || scene.environment?.intensity) return [];
  const faults = scope.index.lights.map((light) => whyOff(light, scope));
  const lights = scope.index.lights.filter((_, i) => !faults[i]);
  if (!lights.length) {
    const causes = [scene.environment && 'Its environment has an intensity of 0.', ...faults].filter(Boolean);
    const cure = causes.slice(0, 3).join(' ') || 'Add a light, or set scene.environment to studioEnvironment().';
    return [{ code: 'no-light', subject: scene, message: `${scene} has no light, so ${unlit[0]} is black. ${cure}` }];
  }
  if (!lights.every((light) => light instanceof AimedLight)) return [];
  return unlit.filter((node) => !isReached(node, lights, scope)).map((node) => {
    const cure = 'A light shines down its −Z, as far as its range. Aim one at it, or add an AmbientLight';
    const message = `No light reaches the side of ${node} that is seen. ${cure}.`;
    return { code: 'light-misses', subject: node, message };
  });
}

function needsLight({ mesh }: MeshNode, material: Material): boolean {
  const { type, transmits } = material[STATE];
  const { emissive = [], emissiveIntensity } = material[VALUES];
  const glows = !!emissiveIntensity && (emissive as number[]).some(Boolean);
  const isSurface = cornersOf(mesh.topology) === 3 || !!mesh.geometry.normals;
  const { lit, castsNoShadow: isCatcher } = shaderOf(type);
  return !!lit && isSurface && !glows && !transmits && !isCatcher;
}

function whyOff(light: Light, scope: ViewScope): string | undefined {
  const cause = whyLeftOut(light, scope);
  if (cause) return `${light} ${cause[1]}`;
  if (!light.intensity) return `${light} has an intensity of 0.`;
  return light.color.slice(0, 3).some(Boolean) ? undefined : `${light} is black.`;
}

function isReached(node: MeshNode, lights: readonly AimedLight[], scope: ViewScope): boolean {
  const material = materialOf(node, scope)!;
  const sphere = sphereOf(node, scope);
  const inRange = lights.filter((light) => !(light instanceof LocalLight) || mayReach(light, sphere));
  const hasPlainFaces = node instanceof Primitive && cornersOf(node.mesh.topology) === 3 && !material[REACH];
  if (!inRange.length || !hasPlainFaces || material[VALUES].diffuseTransmission) return inRange.length > 0;
  for (const face of facesSeen(node, material, scope.view)) {
    if (inRange.some((light) => isInFront(light, face))) return true;
  }
  return false;
}

const towardsBackOf = (light: Light): vec3 => light.transform.worldMatrix.slice(8, 11);

function mayReach(light: LocalLight, sphere: Float64Array): boolean {
  const toLight = vec3.subtract([], light.transform.worldPosition, sphere);
  const distance = vec3.length(toLight);
  if (distance <= sphere[3]) return true;
  const offAxis = vec3.angle(toLight, towardsBackOf(light)) - Math.asin(sphere[3] / distance);
  return distance - sphere[3] < light.range && offAxis < light.outerAngle;
}

function isInFront(light: AimedLight, { point, normal }: Face): boolean {
  const isLocal = light instanceof LocalLight;
  return vec3.dot(normal, isLocal ? vec3.subtract([], light.transform.worldPosition, point) : towardsBackOf(light)) > 0;
}
