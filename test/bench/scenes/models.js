/** Scenes of sample models, from the folder of assets. */
import { orbit } from './worlds.js';

const WALK_SECONDS = 17 / 24;

/** Foxes on a grid, each at its own time in one clip. */
export function crowd(count) {
  const side = Math.ceil(Math.sqrt(count));
  const spacing = 80 / side;
  const along = (cell) => spacing * (cell - side / 2);
  const places = Array.from({ length: count }, (_, i) => [along(i % side), 0, along(Math.floor(i / side))]);
  const scene = { url: '/assets/gltf/Fox/Fox.glb', clip: 'Walk', places, scale: spacing / 120 };
  // The time step of a frame is the distance from the frame before, so that any frame can be drawn next.
  let previous = 0;
  scene.startOf = (i) => (i * 0.618034) % 0.7;
  scene.advance = (frame) => {
    scene.delta = ((frame - previous) / 60 + 1000 * WALK_SECONDS) % WALK_SECONDS;
    scene.camera = orbit((previous = frame));
  };
  scene.advance(0);
  return scene;
}

/** A chair on a turntable, as a shop shows it. */
export function product() {
  const scene = {
    url: '/assets/gltf/ChairDamaskPurplegold/ChairDamaskPurplegold.gltf',
    environment: '/assets/hdr/venice_sunset_256.hdr',
    advance(frame) {
      const angle = 0.5 + 0.2 * Math.sin(frame / 50);
      scene.camera = { fov: 30, position: [2 * Math.sin(angle), 1, 2 * Math.cos(angle)], target: [0, 0.33, 0] };
    },
  };
  scene.advance(0);
  return scene;
}
