export { Shadow } from './shadow';
