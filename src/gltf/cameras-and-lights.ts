import type { Camera } from '@gltf-transform/core';
import type { Light } from '@gltf-transform/extensions';
import { DirectionalLight } from '../scene/light';
import { PointLight, SpotLight } from '../scene/local-light';
import { OrthographicCamera, PerspectiveCamera } from '../scene/camera';
import type { SceneNode } from '../scene/scene-node';
import { userDataFrom } from './load-job';

/** Makes a node's camera or light. Each copy of the model calls it to get one of its own. */
export type NodeFactory = () => SceneNode;

const SMALLEST_NEAR = 1e-4;

export function planCamera(source: Camera): NodeFactory {
  const far = source.getZFar();
  if (source.getType() === 'orthographic') {
    return factoryOf(OrthographicCamera, source, {
      height: 2 * Math.abs(source.getYMag()),
      near: source.getZNear(),
      far,
    });
  }
  const near = source.getZNear() > 0 ? source.getZNear() : SMALLEST_NEAR;
  const fov = Math.min((source.getYFov() * 180) / Math.PI, 179);
  const options = { fov: fov > 0 ? fov : undefined, near, far: far > near ? far : Infinity };
  return factoryOf(PerspectiveCamera, source, options);
}

export function planLight(source: Light): NodeFactory {
  const common = { color: source.getColor(), intensity: Math.max(source.getIntensity(), 0) };
  if (source.getType() === 'directional') return factoryOf(DirectionalLight, source, common);
  // Some exporters write a range of 0 for none.
  const range = source.getRange() || undefined;
  if (source.getType() !== 'spot') return factoryOf(PointLight, source, { ...common, range });
  const innerAngle = Math.min(source.getInnerConeAngle(), Math.PI / 2);
  const outerAngle = Math.min(source.getOuterConeAngle(), Math.PI / 2);
  return factoryOf(SpotLight, source, { ...common, range, innerAngle, outerAngle });
}

function factoryOf<Options>(
  type: new (options: Options) => SceneNode,
  source: Camera | Light,
  options: Options,
): NodeFactory {
  const named = { ...options, name: source.getName() };
  const extras = source.getExtras();
  return () => Object.assign(new type(named), { userData: userDataFrom(extras) });
}
