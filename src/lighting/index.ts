export { AimedLight, AmbientLight, DirectionalLight, Light } from './light';
export type { AimedLightOptions, LightOptions } from './light';
export { LocalLight, PointLight, SpotLight, type LocalLightOptions, type SpotLightOptions } from './local-light';
export { Shadow, type ShadowOptions } from './shadows/shadow';
export { Environment, type EnvironmentOptions, type EnvironmentSettings } from './environment/environment';
export { loadEnvironment, type EnvironmentSource, type LoadEnvironmentOptions } from './environment/load-environment';
export { Skybox, type SkyboxOptions } from './environment/skybox';
export { studioEnvironment } from './environment/studio';
export { Fog, type FogOptions } from './fog';
