export { Fog } from './fog';
