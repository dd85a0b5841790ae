export { type Attempt, NoBackendError } from './attempts';
export type { BackendChoice } from './candidates';
export { createRenderer } from './create-renderer';
export type { RendererEvents } from './events';
export type { FrameCallback } from './frame-loop';
export type { RendererOptions } from './options';
export { Renderer } from './renderer';
