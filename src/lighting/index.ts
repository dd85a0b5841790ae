export { AimedLight, AmbientLight, DirectionalLight, Light } from './light';
export type { AimedLightOptions, LightOptions } from './light';
export { LocalLight, PointLight, SpotLight, type LocalLightOptions, type SpotLightOptions } from './local-light';
