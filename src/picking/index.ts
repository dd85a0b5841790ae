export { pick, raycast, type Hit, type PickOptions, type RaycastOptions } from './pick';
export { pickRectangle, type PickRectangleOptions } from './pick-rectangle';
export { pointerPosition, type PointerInput } from './pointer';
export { cameraRay, type Ray } from './ray';
export type { Picked } from './shape';
