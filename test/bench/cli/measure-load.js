import { existsSync, readdirSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { BENCH } from './peers.js';
import { SETTLING_MS, visit } from './visit.js';

/** A case's `scene` and `model` for each glTF file below `assets` whose path matches `models`. */
export function findModels({ assets, models }) {
  if (!existsSync(assets)) {
    console.error(`There is no ${assets} to load models from. See --assets.`);
    return [];
  }
  const paths = readdirSync(assets, { recursive: true }).map((path) => path.replaceAll(sep, '/')).sort();
  return paths
    .filter((path) => /\.(gltf|glb)$/.test(path) && models.test(path))
    .map((model) => ({ scene: `load-${model.replaceAll('/', '-')}`, model, shown: basename(model) }));
}

/** The longest task on the page's thread while it loads and while it draws, in milliseconds. */
function longestTasks(trace) {
  const { traceEvents } = JSON.parse(new TextDecoder().decode(trace));
  const named = (wanted) => traceEvents.filter(({ name }) => name === wanted);
  const [begin, loaded, drawing, drawn] = ['begin', 'loaded', 'drawing', 'drawn'].flatMap(named);
  const tasks = named('RunTask').filter(({ pid, tid }) => pid === begin.pid && tid === begin.tid);
  const longest = (from, to, clock) => {
    const within = tasks.filter(({ ts, dur }) => ts + dur > from.ts && ts < to.ts);
    if (!within.some((task) => clock in task)) throw new Error("The trace lacks the thread's tasks, or its clock.");
    return Math.max(...within.map((task) => task[clock] ?? 0)) / 1000;
  };
  return {
    loadTask: longest(begin, loaded, 'tdur'),
    loadTaskWall: longest(begin, loaded, 'dur'),
    loadTime: (loaded.ts - begin.ts) / 1000,
    drawTask: longest(drawing, drawn, 'tdur'),
  };
}

/** Loads a model in a page whose renderer is running, and then draws it once. */
export function measureLoad({ engine, api, model }, files, { gpu, assets }) {
  const folders = { '/assets/': assets, '/three/': join(BENCH, 'node_modules/three/examples/jsm/libs') };
  return visit({ files, folders }, gpu, async (page) => {
    const start = async (...args) => (await import('/page/load.js')).start(...args);
    const run = await page.evaluateHandle(start, engine, api);
    await setTimeout(SETTLING_MS);
    await page.tracing.start({ categories: ['-*', 'blink.user_timing', 'disabled-by-default-devtools.timeline'] });
    await run.evaluate((load, url) => load(url), `/assets/${model.split('/').map(encodeURIComponent).join('/')}`);
    return longestTasks(await page.tracing.stop());
  });
}
