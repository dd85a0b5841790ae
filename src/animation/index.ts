export { AnimationClip, type AnimationClipOptions } from './clip';
export { MeshPose, morphWeightsOf, type MeshPoseOptions } from './mesh-pose';
export type { Playback, PlayOptions } from './playback';
export { AnimationPlayer } from './player';
export type { Skin } from './skinning';
export type { Interpolation, Track } from './track';
export type { TrackProperty } from './track-property';
