import { createRenderer } from 'diptych';
import { RecordingBackend, fakeCanvas } from './recording-backend';

/** Matches a `DiptychError` with this code, whose message has each of `words`. */
export function fault(code, ...words) {
  const message = { asymmetricMatch: (text) => words.every((word) => text.includes(word)), words };
  return expect.objectContaining({ name: 'DiptychError', code, message });
}

/** Matches a plain array of numbers that are equal to these, to some decimal places. */
export function near(numbers, places = 4) {
  return [...numbers].map((value) => expect.closeTo(value, places));
}

/**
 * Returns a function that starts a renderer on a recording backend. After each test, its renderers are disposed, and
 * the test fails if they broke a rule of the backend interface.
 */
export function useRecorder() {
  const started = [];
  afterEach(() => {
    for (const { renderer, gpu } of started.splice(0)) {
      renderer.dispose();
      expect(gpu.faults).toEqual([]);
    }
  });
  return async function start({ limits, outOfMemory, ...options } = {}) {
    const gpu = new RecordingBackend({ limits, outOfMemory });
    const renderer = await createRenderer({ target: fakeCanvas(), backends: [gpu], ...options });
    started.push({ renderer, gpu });
    /** Renders, and leaves in `gpu` the record of that frame alone. */
    const frame = (...view) => {
      gpu.reset();
      renderer.render(...view);
      return { ...renderer.stats };
    };
    return { renderer, gpu, frame };
  };
}

/** The draws of scenes in a recording, without the full-screen passes. */
export function sceneDraws(gpu) {
  return gpu.passes.filter((pass) => pass.depth).flatMap((pass) => pass.draws);
}

export function instancesDrawn(gpu) {
  return sceneDraws(gpu).reduce((sum, draw) => sum + draw.instanceCount, 0);
}
