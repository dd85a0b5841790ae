export { RenderTarget } from './render-target';
