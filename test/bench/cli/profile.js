import { SourceMap } from 'node:module';
import { posix } from 'node:path';
import { loadCase } from './measure-frames.js';
import { figure, table } from './markdown.js';
import { sum } from './statistics.js';
import { visit } from './visit.js';

const TOP = 20;
const SAMPLING_MICROSECONDS = 50;
const ALLOCATION_SAMPLING = {
  samplingInterval: 32,
  includeObjectsCollectedByMajorGC: true,
  includeObjectsCollectedByMinorGC: true,
};

/** Returns a function that names a call frame by its function and its place in the source. */
function namer(files) {
  const maps = {};
  return ({ functionName, url, lineNumber, columnNumber }) => {
    if (!URL.canParse(url)) return `\`${functionName}\` (native)`;
    const path = new URL(url).pathname;
    maps[path] ??= new SourceMap(JSON.parse(files[`${path}.map`]));
    const { originalSource, originalLine } = maps[path].findEntry(lineNumber, columnNumber);
    const file = posix.join('test/bench', path, '..', originalSource ?? path).split('node_modules/').at(-1);
    return `\`${functionName || '(anonymous)'}\` ${file}:${originalLine + 1}`;
  };
}

/** Calls that the timer makes for itself. */
const TIMER_CALLS = ['heapUsed', 'mark', 'get memory', 'get usedJSHeapSize'];

/** Sums the self cost of each function that ran inside the timer. */
function totals(root, childrenOf, costOf, nameOf) {
  const costs = new Map();
  (function walk(node, timed) {
    const { functionName } = node.callFrame;
    if (TIMER_CALLS.includes(functionName)) return;
    if (timed) costs.set(nameOf(node.callFrame), (costs.get(nameOf(node.callFrame)) ?? 0) + costOf(node));
    for (const child of childrenOf(node)) walk(child, timed || functionName === 'timedFrame');
  })(root, false);
  return [...costs].filter(([, cost]) => cost > 0).sort(([, a], [, b]) => b - a);
}

function topTable(costs, unit, frames) {
  const all = sum(costs.map(([, cost]) => cost));
  const row = ([name, cost]) => [name, figure(cost / frames), `${Math.round((100 * cost) / all)}%`];
  return table(['Function', `${unit} a frame`, 'Share'], [['All', all], ...costs.slice(0, TOP)].map(row));
}

/** Where a dry frame's time goes, and what allocates in it. The sampler goes by the wall clock, so waiting counts. */
export async function profile(subject, files, { gpu, seconds, assets }) {
  const { text } = await visit({ files, folders: { '/assets/': assets } }, gpu, async (page) => {
    const session = await page.createCDPSession();
    const call = await loadCase(page, subject);
    const run = async () => (await call('runDry', seconds)).length;
    const nameOf = namer(files);
    await call('build', true);
    await session.send('Profiler.enable');
    await session.send('Profiler.setSamplingInterval', { interval: SAMPLING_MICROSECONDS });
    await run();

    await session.send('Profiler.start');
    const timedFrames = await run();
    const { nodes, samples, startTime, endTime } = (await session.send('Profiler.stop')).profile;
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const childrenOf = ({ children = [] }) => children.map((id) => byId.get(id));
    const interval = (endTime - startTime) / samples.length;
    const times = totals(nodes[0], childrenOf, (node) => node.hitCount * interval, nameOf);

    await session.send('HeapProfiler.startSampling', ALLOCATION_SAMPLING);
    const sampledFrames = await run();
    const { head } = (await session.send('HeapProfiler.stopSampling')).profile;
    const bytes = totals(head, (node) => node.children, (node) => node.selfSize, nameOf);
    return { text: `${topTable(times, 'Self µs', timedFrames)}\n\n${topTable(bytes, 'Bytes', sampledFrames)}` };
  });
  return `## ${subject.scene}, ${subject.api}\n\n${text}\n`;
}
