export { DetailLevels, type DetailLevel } from './detail-levels';
