export { Shadow } from './shadow';
export { ShadowCatcherMaterial, type ShadowCatcherOptions } from './shadow-catcher-material';
