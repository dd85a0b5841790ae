import { SCENES } from '../scenes/index.js';
import { SIZE } from '../scenes/setting.js';
import { median, percentile } from './statistics.js';
import { visit } from './visit.js';

/** Loads a case in the page, and returns a function that calls the methods of `page/frames.js` by name. */
export async function loadCase(page, subject) {
  const { size = SIZE } = SCENES[subject.scene];
  await page.setViewport({ width: size, height: size });
  const runner = await page.evaluateHandle(async (subject) => (await import('/page/frames.js')).load(subject), subject);
  return (...call) => runner.evaluate((runner, method, argument) => runner[method](argument), ...call);
}

/** Live bytes, typed arrays' storage and the graphics API's wrappers included. */
async function liveHeap(session) {
  // One collection frees the wrappers, and the next what they held.
  await session.send('HeapProfiler.collectGarbage');
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize, embedderHeapUsedSize } = await session.send('Runtime.getHeapUsage');
  return usedSize + backingStorageSize + embedderHeapUsedSize;
}

/** Milliseconds of the main thread's own CPU time between each frame's two marks. */
function cpuTimes(trace, frameCount) {
  const { traceEvents } = JSON.parse(new TextDecoder().decode(trace));
  const clocks = (mark) => traceEvents.filter(({ name }) => name === mark).map(({ tts }) => tts).sort((a, b) => a - b);
  const begins = clocks('begin');
  const times = clocks('end').map((end, frame) => (end - begins[frame]) / 1000);
  if (times.length !== frameCount || times.some(Number.isNaN)) throw new Error("The trace lacks the thread's clock.");
  return times;
}

function bytesAllocated(frames, overhead) {
  // The heap shrinks across a frame in which the collector ran, and such a frame says nothing of what was allocated.
  const growths = frames.map(({ allocated }) => allocated).filter((bytes) => bytes >= 0);
  return growths.length > frames.length / 2 ? Math.max(0, median(growths) - overhead) : undefined;
}

/** Runs dry frames, of which the first half only warm up, and then drawn ones. A scaled case has dry frames alone. */
export function measureFrames(subject, files, { gpu, seconds, assets }) {
  const dryOnly = subject.scale !== 1;
  return visit({ files, folders: { '/assets/': assets } }, gpu, async (page) => {
    const session = await page.createCDPSession();
    const call = await loadCase(page, subject);
    const emptyHeap = await liveHeap(session);
    await call('build', dryOnly);

    await page.tracing.start({ categories: ['-*', 'blink.user_timing'] });
    const dry = await call('runDry', seconds);
    const overhead = await call('overhead');
    const drawn = dryOnly ? [] : await call('run', seconds);
    const cpu = cpuTimes(await page.tracing.stop(), dry.length + overhead.length + drawn.length);
    const steady = cpu.slice(dry.length / 2, dry.length);
    await call('clearMarks');

    const figures = {
      dryFrames: steady.length,
      dryCpu: median(steady),
      dryCpu99: percentile(steady, 0.99),
      allocated: bytesAllocated(dry.slice(dry.length / 2), median(overhead)),
      heap: (await liveHeap(session)) - emptyHeap,
    };
    if (dryOnly) return figures;
    await call('pose');
    return {
      ...figures,
      frames: drawn.length,
      cpu: median(cpu.slice(-drawn.length)),
      whole: median(drawn.map(({ whole }) => whole)),
      picture: await page.screenshot(),
      draws: await call('countDraws'),
    };
  });
}
