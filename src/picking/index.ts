export { pick, raycast, type Hit, type PickOptions, type RaycastOptions } from './pick';
export { cameraRay, type Ray } from './ray';
