import type { Camera } from '@gltf-transform/core';
import type { Light } from '@gltf-transform/extensions';
import { DirectionalLight } from '../lighting/light';
import { PointLight, SpotLight } from '../lighting/local-light';
import { OrthographicCamera, PerspectiveCamera } from '../scene/camera';
import type { SceneNode } from '../scene/scene-node';
import { userDataFrom } from './load-job';

/** A camera or a light that a node holds. It makes a new one for each copy of the model. */
export type Fitting = () => SceneNode;

const SMALLEST_NEAR = 1e-4;

export function planCamera(source: Camera): Fitting {
  const far = source.getZFar();
  if (source.getType() === 'orthographic') {
    return fitting(OrthographicCamera, source, {
      height: 2 * Math.abs(source.getYMag()),
      near: source.getZNear(),
      far,
    });
  }
  const near = source.getZNear() > 0 ? source.getZNear() : SMALLEST_NEAR;
  const fov = Math.min((source.getYFov() * 180) / Math.PI, 179);
  return fitting(PerspectiveCamera, source, { fov: fov > 0 ? fov : undefined, near, far: far > near ? far : Infinity });
}

export function planLight(source: Light): Fitting {
  const common = { color: source.getColor(), intensity: Math.max(source.getIntensity(), 0) };
  if (source.getType() === 'directional') return fitting(DirectionalLight, source, common);
  // Some exporters write a range of 0 for none.
  const range = source.getRange() || undefined;
  if (source.getType() !== 'spot') return fitting(PointLight, source, { ...common, range });
  const innerAngle = Math.min(source.getInnerConeAngle(), Math.PI / 2);
  const outerAngle = Math.min(source.getOuterConeAngle(), Math.PI / 2);
  return fitting(SpotLight, source, { ...common, range, innerAngle, outerAngle });
}

function fitting<Options>(
  type: new (options: Options) => SceneNode,
  source: Camera | Light,
  options: Options,
): Fitting {
  const named = { ...options, name: source.getName() };
  const extras = source.getExtras();
  return () => Object.assign(new type(named), { userData: userDataFrom(extras) });
}
