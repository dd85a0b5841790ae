import { median } from '../cli/statistics.js';
import { startRenderer } from '../engines/diptych.js';
import { COUNTED, TIMED } from '../scenes/jobs.js';
import { dry } from './dry.js';
import { createHost } from './host.js';

const REPEATS = 7;

/** Each job has a renderer of its own, and draws dry. */
export function start(api) {
  const host = createHost(api);

  async function withRenderer(action) {
    const renderer = await startRenderer(host);
    const result = await dry(() => action(renderer));
    await renderer.finish();
    renderer.dispose();
    return result;
  }

  /** The median milliseconds of what the job sets up. */
  function timeAt(job, size) {
    return withRenderer(async (renderer) => {
      const times = [];
      while (times.length < REPEATS) {
        const run = await job(renderer, size);
        await renderer.finish();
        const begin = performance.now();
        await run();
        times.push(performance.now() - begin);
      }
      return median(times);
    });
  }

  return {
    names: { count: Object.keys(COUNTED), time: Object.keys(TIMED) },
    count: async (name) => ({ most: COUNTED[name].most, value: await withRenderer(COUNTED[name].count) }),
    async time(name) {
      const { size, job } = TIMED[name];
      // The larger comes first, so that both are timed with optimised code.
      return { size, large: await timeAt(job, 10 * size), small: await timeAt(job, size) };
    },
  };
}
