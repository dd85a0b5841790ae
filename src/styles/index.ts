export { Dashes, type DashesOptions } from './dashes';
export { PointStyle, type PointStyleOptions } from './point-style';
