export type { RectShader } from './rect-shader';
export type { RectStyle } from './rect-style';
export { Ui } from './ui';
export type { Corners, RectOptions } from './ui-frame';
