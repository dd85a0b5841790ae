/**
 * One scene, two graphics APIs, the same picture. Start with `createRenderer`.
 * @module diptych
 */
export { DiptychError } from './backend/error';
export type { Filter, Rectangle, Wrap } from './backend/resources';
export type { Stateful } from './base/stateful';
export * from './renderer/index';
export type { CaptureOptions } from './frame/capture/options';
export type { Effect } from './frame/effect';
export type { ToneMapping } from './frame/passes/output-shader';
export type { StageOptions } from './frame/frame-request';
export type { FloatPicture, Picture } from './frame/picture';
export type { DrawMeshOptions } from './frame/mesh-calls';
export type { View, ViewClear } from './frame/view';
export type { ColorTier } from './frame/view-target';
export type { Warning } from './gpu/gpu-client';
export type { FrameCost, Residency, Stats } from './gpu/stats';

export type { Box } from './math/box';
export type { Color, Rgba } from './math/color';
export type { Floats, Mat4, Numbers, Point, Quat, Vec2, Vec3 } from './math/vectors';

export { Asset } from './assets/asset';
export * from './assets/asset-manager';
export type { LoadOptions, Progress } from './assets/fetch-bytes';
export type { Geometry, MorphTarget } from './geometry/geometry';
export type { LevelSettings } from './geometry/levels';
export { Mesh, type MeshOptions } from './geometry/mesh';
export type { Topology } from './geometry/topology';
export * from './shapes/index';

export type { TextureImage, TextureSource } from './textures/content';
export { loadTexture, type LoadTextureOptions } from './textures/load-texture';
export type { TexelRegion } from './textures/region';
export type { Sampling } from './textures/sampling';
export type { RenderTargetOptions, TargetTexture } from './textures/target-texture';
export { Texture, type TextureOptions, type TextureSettings } from './textures/texture';

export { Material, type MaterialOptions } from './materials/material';
export type { AlphaMode } from './materials/material-state';
export { StandardMaterial, type StandardMaterialOptions } from './materials/standard-material';
export { UnlitMaterial } from './materials/unlit-material';
export type { UvTransform } from './materials/uv-transform';

export { Camera, OrthographicCamera, PerspectiveCamera, type CameraOptions } from './scene/camera';
export { MatrixCamera, type CameraMatrices } from './scene/matrix-camera';
export { MeshNode, type MeshNodeOptions } from './scene/mesh-node';
export type { Cap, Pose } from './scene/seams';
export type { ClipPlane } from './scene/section';
export { Primitive } from './scene/primitive';
export { Scene, type SceneOptions } from './scene/scene';
export { Group, SceneNode, type NodeOptions } from './scene/scene-node';
export { Transform, type EulerOrder, type TransformOptions } from './scene/transform';

export type { EnvironmentAsset, EnvironmentSettings } from './scene/environment-asset';
export type { FogOptions, FogSettings } from './scene/fog-settings';
export { AimedLight, AmbientLight, DirectionalLight, Light } from './scene/light';
export type { AimedLightOptions, LightOptions } from './scene/light';
export { LocalLight, PointLight, SpotLight, type LocalLightOptions, type SpotLightOptions } from './scene/local-light';
export type { DashSettings, PointSettings } from './materials/styles';
export type { ShadowOptions, ShadowSettings } from './scene/shadow-settings';

export * from './targets/index';
export * from './shadows/index';
export * from './sections/index';
export * from './styles/index';
export * from './detail/index';
export * from './environment/index';
export * from './fog/index';
export * from './physical/index';
export * from './effects/index';
export * from './instancing/index';
export * from './animation/index';

export * from './controls/index';
export * from './picking/index';
export * from './immediate/index';
export * from './custom/index';
