export type * from './backend';
export type * from './pass';
export type * from './pipeline';
export type * from './resources';
export { DiptychError } from './error';
