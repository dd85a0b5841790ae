import { APIS, ENGINES, MAIN_SCENES, draws } from '../engines/index.js';
import { SCENES } from '../scenes/index.js';
import { GROWTH, HEAP_SCALE, nameOf } from './cases.js';
import { figure, table } from './markdown.js';
import { PEERS } from './peers.js';

const MOST_WHOLE_FRAME = 1.5;
const MOST_GROWTH = 12;
const MOST_DOWNLOAD = 45_000;
const MOST_ALLOCATED = 1000;
const LONGEST_TASK = 50;

const API_LABELS = { webgl2: 'WebGL2', webgpu: 'WebGPU' };

const verdict = (value, isMet) => (Number.isFinite(value) ? (isMet ? 'met' : '**missed**') : '–');
const percent = (share) => figure(Math.round(1000 * share) / 10, '%');
const onBothApis = (scenes) => scenes.flatMap((scene) => APIS.map((api) => ({ scene, api })));
const place = ({ scene, api }) => [`\`${scene}\``, API_LABELS[api]];

/** Each engine's result in one scene on one API. */
function field(results, where) {
  return Object.keys(ENGINES).map((engine) => results.get({ ...where, engine })).filter(Boolean);
}

function diptychIn(results, scenes) {
  return onBothApis(scenes).map((where) => results.get({ ...where, engine: 'diptych' })).filter(Boolean);
}

/** The peer that takes the least of `measure`, and a verdict that needs every peer to have drawn Diptych's picture. */
function bestPeer(results, { scene, api }, measure) {
  const entrants = Object.keys(ENGINES).filter((engine) => ENGINES[engine].peer && draws({ engine, scene, api }));
  const peers = entrants.map((engine) => results.get({ engine, scene, api })).filter(Boolean);

  function judge(value, isMet) {
    if (peers.length < entrants.length) return '–';
    return peers.every((peer) => results.difference(peer)?.same) ? verdict(value, isMet) : '**void**';
  }

  return { best: peers.toSorted((a, b) => a[measure] - b[measure])[0], judge };
}

function headline(results) {
  const rows = diptychIn(results, Object.keys(SCENES)).map((own) => {
    const { best, judge } = bestPeer(results, own, 'cpu');
    const { target } = SCENES[own.scene];
    const less = best?.cpu / own.cpu;
    const whole = own.whole / best?.whole;
    return [
      ...place(own), figure(own.cpu), best ? `${figure(best.cpu)} (${ENGINES[best.engine].label})` : '–',
      figure(less, '×'), `${target}×: ${judge(less, less >= target)}`,
      figure(whole, '×'), judge(whole, whole <= MOST_WHOLE_FRAME),
    ];
  });
  const heads = ['Diptych (ms)', 'Fastest peer (ms)', 'Less CPU', 'Target', 'Whole frame'];
  return ['Main-thread CPU time a frame', ['Scene', 'API', ...heads, `At most ${MOST_WHOLE_FRAME}×`], rows];
}

function pictureCell(results, result) {
  const difference = result.engine === 'diptych' ? undefined : results.difference(result);
  if (!difference) return '–';
  return `${difference.same ? 'same' : '**differs**'} (${percent(difference.coverage)}, ${percent(difference.color)})`;
}

function everyEngine(results) {
  const rows = onBothApis(Object.keys(SCENES)).flatMap((where) => field(results, where).map((result) => [
    ...place(where), ENGINES[result.engine].label, figure(result.cpu),
    figure(result.cpu / results.get({ ...where, engine: 'diptych' })?.cpu, '×'),
    figure(result.whole), figure(result.allocated / 1000), figure(result.frames),
    figure(result.dryCpu), figure(result.dryCpu99), pictureCell(results, result),
  ]));
  const heads = ['CPU (ms)', 'Of Diptych', 'Whole (ms)', 'Allocated (kB)', 'Frames', 'Dry (ms)', 'Dry 99th (ms)'];
  return ['Every engine', ['Scene', 'API', 'Engine', ...heads, 'Picture (coverage, colour)'], rows];
}

/** The floor's `quads` frame does no matrix maths, so all that it allocates is the API's own objects. */
function steadiness(results) {
  const rows = diptychIn(results, MAIN_SCENES).map((own) => {
    const floor = results.get({ scene: 'quads', api: own.api, engine: 'floor' });
    const beyond = Math.max(0, own.allocated - floor?.allocated);
    const cells = [figure(own.allocated), figure(beyond), verdict(beyond, beyond < MOST_ALLOCATED)];
    return [...place(own), ...cells, figure(own.dryCpu), figure(own.dryCpu99), figure(own.dryFrames)];
  });
  const heads = ['Allocated (B)', 'Beyond the floor (B)', 'Under 1 kB', 'Dry median (ms)', 'Dry 99th (ms)', 'Frames'];
  return ['Steadiness', ['Scene', 'API', ...heads], rows];
}

function growth(results) {
  const rows = diptychIn(results, MAIN_SCENES).flatMap((small) => {
    const large = results.get({ ...small, scale: GROWTH });
    if (!large) return [];
    const [cpu, heap] = [large.dryCpu / small.dryCpu, large.heap / small.heap];
    const worst = Math.max(cpu, heap);
    return [[
      ...place(small), figure(GROWTH * SCENES[small.scene].count), figure(large.dryCpu), figure(cpu, '×'),
      figure(large.heap / 1e6), figure(heap, '×'), verdict(worst, worst <= MOST_GROWTH),
    ]];
  });
  const heads = ['Count', 'Dry CPU (ms)', 'Growth', 'Heap (MB)', 'Growth', `At most ${MOST_GROWTH}×`];
  return [`At ${GROWTH} times the size`, ['Scene', 'API', ...heads], rows];
}

function heapPerPrimitive(results) {
  const rows = APIS.flatMap((api) => {
    const [own, three] = ['diptych', 'three'].map((engine) => {
      const heapAt = (scale) => results.get({ scene: 'static', api, engine, scale })?.heap;
      return (heapAt(1) - heapAt(HEAP_SCALE)) / ((1 - HEAP_SCALE) * SCENES.static.count);
    });
    return own || three ? [[API_LABELS[api], figure(own), figure(three), verdict(own / three, own < three)]] : [];
  });
  return ['Heap for each drawn object', ['API', 'Diptych `Primitive` (B)', 'three.js `Mesh` (B)', 'Less'], rows];
}

function startUp(results) {
  const rows = onBothApis(['cube']).flatMap((where) => field(results, where).map((result) => {
    const { engine, download, firstFrame } = result;
    const cells = [API_LABELS[where.api], ENGINES[engine].label];
    if (engine !== 'diptych') {
      return [...cells, figure(download / 1000), '', figure(firstFrame), '', pictureCell(results, result)];
    }
    const { best, judge } = bestPeer(results, where, 'firstFrame');
    return [
      ...cells, figure(download / 1000), verdict(download, download <= MOST_DOWNLOAD),
      figure(firstFrame), judge(firstFrame / best?.firstFrame, firstFrame < best?.firstFrame), '–',
    ];
  }));
  const heads = ['Gzipped (kB)', `At most ${MOST_DOWNLOAD / 1000}`, 'Import to first frame (ms)', 'Soonest', 'Picture'];
  return ['A lit cube', ['API', 'Engine', ...heads], rows];
}

function switching(results) {
  const rows = results.all.filter(({ switches }) => switches).map(({ shown, api, switches }) => (
    [`\`${shown}\``, API_LABELS[api], ...APIS.map((to) => figure(switches[to]))]
  ));
  return ['Switching backend', ['Scene', 'Starts on', ...APIS.map((to) => `To ${API_LABELS[to]} (ms)`)], rows];
}

function loading(results) {
  const loads = results.all.filter(({ engine, loadTask }) => engine === 'diptych' && loadTask !== undefined);
  const rows = loads.toSorted((a, b) => b.loadTask - a.loadTask).map((own) => {
    const three = results.get({ ...own, engine: 'three' });
    const both = (measure) => `${figure(own[measure])} / ${figure(three?.[measure])}`;
    return [
      `\`${own.shown}\``, both('loadTask'), verdict(own.loadTask, own.loadTask <= LONGEST_TASK),
      both('loadTaskWall'), both('loadTime'), both('drawTask'),
    ];
  });
  const heads = ['Longest task, CPU', `At most ${LONGEST_TASK}`, 'Longest task, wall clock', 'Whole load'];
  return ['Loading a model, in ms (Diptych / three.js)', ['Model', ...heads, 'First frame, CPU'], rows];
}

/** The cases that failed, or that drew another picture than Diptych. */
export function faults(results) {
  return results.all.flatMap((result) => {
    if (result.error) return [[nameOf(result), result.error.split('\n')[0]]];
    return results.difference(result)?.same === false ? [[nameOf(result), 'The picture differs, or is blank.']] : [];
  });
}

export function report(results) {
  const distinct = (key) => [...new Set(results.all.map((result) => result[key]).filter(Boolean))].join('; ');
  const versions = Object.entries(PEERS).map((peer) => peer.join(' ')).join(', ');
  const runs = new Set(results.all.map(({ run }) => run)).size;
  const setting = `${distinct('browser')} on ${distinct('machine')}; ${versions}.`;
  const tables = [headline, everyEngine, steadiness, growth, heapPerPrimitive, startUp, switching, loading]
    .map((section) => section(results))
    .concat([['Faults', ['Case', 'Fault'], faults(results)]])
    .filter(([, , rows]) => rows.length)
    .map(([title, heads, rows]) => `## ${title}\n\n${table(heads, rows)}`);
  return [runs > 1 ? `${setting} The figures come from ${runs} runs.` : setting, ...tables].join('\n\n');
}
