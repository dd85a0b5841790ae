import { POSITION, ROTATION, SCALE } from '../math/affine';
import { Camera, PerspectiveCamera } from '../scene/camera';
import { Light } from '../scene/light';
import { SpotLight } from '../scene/local-light';
import type { SceneNode } from '../scene/scene-node';
import { SET_PART } from '../scene/transform';
import { morphWeightsOf } from './mesh-pose';
import { ANY, colorProperty, NOT_NEGATIVE, numberProperty, REACH, type Property } from './property';

export interface NodeProperty extends Property<never> {
  /** What holds the property for the node that a track names, if anything does. */
  subjectOf(node: SceneNode): object | undefined;
}

function ofNode(property: Property<SceneNode>): NodeProperty {
  return { ...property, subjectOf: (node) => node };
}

/** A glTF node of several parts is a group, so a light's or a camera's track also looks among the children. */
function ofPart(isPart: (node: SceneNode) => boolean, property: Property): NodeProperty {
  return { ...property, subjectOf: (node) => (isPart(node) ? node : node.children.find(isPart)) };
}

const isLight = (node: SceneNode): boolean => node instanceof Light;
const isSpot = (node: SceneNode): boolean => node instanceof SpotLight;
const isCamera = (node: SceneNode): boolean => node instanceof Camera;

function clipPlane(name: string): Property {
  const [perspective, orthographic] = [numberProperty(name, REACH), numberProperty(name, ANY)];
  return {
    ...perspective,
    write: (camera, value) => (camera instanceof PerspectiveCamera ? perspective : orthographic).write(camera, value),
  };
}

const weights: Property<Float32Array> = {
  read: (all) => all,
  write: (all, value) => all.set(value),
};

export const NODE_PROPERTIES = {
  position: ofNode({
    sizes: [3],
    read: (node) => node.transform.position,
    write: (node, value) => node.transform[SET_PART](POSITION, value),
  }),
  rotation: ofNode({
    sizes: [4],
    read: (node) => node.transform.rotation,
    write: (node, value) => node.transform[SET_PART](ROTATION, value),
  }),
  scale: ofNode({
    sizes: [3],
    read: (node) => node.transform.scale,
    write: (node, value) => node.transform[SET_PART](SCALE, value),
  }),
  visible: ofNode({
    sizes: [1],
    read: (node) => +node.visible,
    write: (node, value) => (node.visible = value[0] >= 0.5),
  }),
  weights: { ...weights, subjectOf: (node) => morphWeightsOf(node) ?? new Float32Array(0) },

  color: ofPart(isLight, colorProperty('color')),
  intensity: ofPart(isLight, numberProperty('intensity', NOT_NEGATIVE)),
  range: ofPart(isLight, numberProperty('range', REACH)),
  innerAngle: ofPart(isSpot, numberProperty('innerAngle', [0, Math.PI / 2])),
  outerAngle: ofPart(isSpot, numberProperty('outerAngle', [0, Math.PI / 2])),

  fov: ofPart(isCamera, numberProperty('fov', [0.001, 179.999])),
  height: ofPart(isCamera, numberProperty('height', [1e-12, Infinity])),
  near: ofPart(isCamera, clipPlane('near')),
  far: ofPart(isCamera, clipPlane('far')),
} satisfies Record<string, NodeProperty>;
