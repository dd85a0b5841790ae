import { SCENES } from '../scenes/index.js';
import { dry } from './dry.js';
import { createHost } from './host.js';

/** This frame is far from the first, so an engine that drops an update draws a different picture. */
const PICTURE_FRAME = 1000;
const LEAST_FRAMES = 11;
const LEAST_DRY_FRAMES = 12;

const nextFrame = () => new Promise(requestAnimationFrame);
const nextTask = () => globalThis.scheduler.postTask(() => {});
const heapUsed = () => performance.memory.usedJSHeapSize;

/** The marks carry the thread's CPU clock into the trace. A profile finds the frame's work by this function's name. */
function timedFrame(drawFrame) {
  const before = heapUsed();
  performance.mark('begin');
  drawFrame();
  performance.mark('end');
  return heapUsed() - before;
}

/** Loads an engine and describes a scene. Neither is built until `build`, so that the heap can be read in between. */
export async function load({ engine, scene, api, scale }) {
  const adapter = await import(`/engines/${engine}.js`);
  const { describe, count, kind, size } = SCENES[scene];
  const description = describe(count * scale);
  const host = createHost(api, size);
  let drawFrame;
  let frameNumber = 0;

  async function step(frame, wait) {
    description.advance(frame);
    await wait();
    const start = performance.now();
    const allocated = timedFrame(drawFrame);
    // Otherwise the GPU's queue fills, and waiting on it reads as the next frame's CPU time.
    await host.finish();
    return { whole: performance.now() - start, allocated };
  }

  /** Goes on until both the time and the least number of frames are reached. */
  async function run(seconds, least, wait) {
    const frames = [];
    const end = performance.now() + 1000 * seconds;
    while (frames.length < least || performance.now() < end) frames.push(await step(frameNumber++, wait));
    return frames;
  }

  return {
    async build(dryOnly) {
      drawFrame = await adapter[kind](description, host);
      const firstFrame = () => step(frameNumber++, nextFrame);
      await (dryOnly ? dry(firstFrame) : firstFrame());
    },
    run: (seconds) => run(seconds, LEAST_FRAMES, nextFrame),
    runDry: (seconds) => dry(() => run(seconds, LEAST_DRY_FRAMES, nextTask)),
    pose: () => step(PICTURE_FRAME, nextFrame),
    /** A frame of Diptych's gives its renderer, where its draws are to be counted. */
    countDraws: () => drawFrame()?.stats.drawCalls,
    /** Shows how much the measuring of a frame allocates by itself. */
    overhead: () => Array.from({ length: 21 }, () => timedFrame(() => {})),
    /** The page keeps every mark, which would count as the engine's heap. */
    clearMarks: () => performance.clearMarks(),
  };
}
