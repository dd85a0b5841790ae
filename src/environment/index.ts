export { Environment, type EnvironmentOptions } from './environment';
export { loadEnvironment, type EnvironmentSource, type LoadEnvironmentOptions } from './load-environment';
export { Skybox, type SkyboxOptions } from './skybox';
export { studioEnvironment } from './studio';
