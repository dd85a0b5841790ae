export { pick, raycast, type Hit, type PickOptions, type RaycastOptions } from './pick';
export { pointerPosition, type PointerInput } from './pointer';
export { cameraRay, type Ray } from './ray';
