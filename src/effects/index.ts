export { Bloom, type BloomOptions } from './bloom';
