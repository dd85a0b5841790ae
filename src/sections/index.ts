export { ClipCap, type ClipCapOptions } from './clip-cap';
