/**
 * One scene, two graphics APIs, the same picture. Start with `createRenderer`.
 * @module diptych
 */
export { DiptychError } from './backend/error';
export type { Filter, Rectangle, Wrap } from './backend/resources';
export * from './renderer/index';
export type { Effect } from './frame/effect';
export type { ToneMapping } from './frame/output';
export type { ColorTier, StageOptions } from './frame/stage';
export type { View } from './frame/view';
export type { Stats } from './gpu/stats';

export type { Box } from './math/box';
export type { Color, Rgba } from './math/color';
export type { Mat4, Numbers, Point, Quat, Vec2, Vec3 } from './math/vectors';

export { Asset } from './assets/asset';
export * from './assets/asset-manager';
export type { LoadOptions, Progress } from './assets/fetch-bytes';
export type { Geometry, MorphTarget } from './geometry/geometry';
export { Mesh, type MeshOptions } from './geometry/mesh';
export type { Topology } from './geometry/topology';
export * from './shapes/index';

export type { TextureImage } from './textures/content';
export { loadTexture, type LoadTextureOptions } from './textures/load-texture';
export { RenderTarget, type RenderTargetOptions } from './textures/render-target';
export type { Sampling } from './textures/sampling';
export { Texture, type TextureOptions, type TextureSettings } from './textures/texture';

export { Material, type AlphaMode, type MaterialOptions } from './materials/material';
export { PhysicalMaterial, type PhysicalMaterialOptions } from './materials/physical-material';
export { StandardMaterial, type StandardMaterialOptions } from './materials/standard-material';
export { UnlitMaterial } from './materials/unlit-material';
export type { UvTransform } from './materials/uv-transform';

export { Camera, OrthographicCamera, PerspectiveCamera, type CameraOptions } from './scene/camera';
export { MeshNode, type MeshNodeOptions } from './scene/mesh-node';
export type { Pose } from './scene/pose';
export { Primitive } from './scene/primitive';
export { Scene, type SceneOptions } from './scene/scene';
export { Group, SceneNode, type NodeOptions } from './scene/scene-node';
export { Transform, type TransformOptions } from './scene/transform';
export { MeshInstancer, type Instance, type InstanceOptions, type PackedInstances } from './instancing/mesh-instancer';
export * from './animation/index';

export * from './lighting/index';
export { Bloom, type BloomOptions } from './effects/bloom';

export * from './controls/index';
export * from './picking/index';
export * from './immediate/index';
export * from './custom/index';
