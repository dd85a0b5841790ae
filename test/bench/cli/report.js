import { APIS, ENGINES, MAIN_SCENES, draws } from '../engines/index.js';
import { SCENES } from '../scenes/index.js';
import { GROWTH, TENTH, nameOf } from './cases.js';
import { figure, table } from './markdown.js';
import { PEERS } from './peers.js';

const MOST_WHOLE_FRAME = 1.2;
const MOST_CROWD_DRAWS = 8;
const MOST_FOREST_GROWTH = 2;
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
  const isPeer = (engine) => ENGINES[engine].peer && draws({ engine, scene, api });
  const entrants = SCENES[scene]?.against ? [SCENES[scene].against] : Object.keys(ENGINES).filter(isPeer);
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
    const { target: targets, mostWhole = MOST_WHOLE_FRAME } = SCENES[own.scene];
    const target = targets?.[APIS.indexOf(own.api)] ?? targets;
    const less = best?.cpu / own.cpu;
    const whole = own.whole / best?.whole;
    return [
      ...place(own), figure(own.cpu), best ? `${figure(best.cpu)} (${ENGINES[best.engine].label})` : '–',
      figure(less, '×'), target ? `${target}×: ${judge(less, less >= target)}` : '–',
      figure(whole, '×'), `${mostWhole}×: ${judge(whole, whole <= mostWhole)}`,
    ];
  });
  const heads = ['Diptych (ms)', 'Fastest peer (ms)', 'Less CPU', 'Target', 'Whole frame'];
  return ['Main-thread CPU time a frame', ['Scene', 'API', ...heads, 'At most'], rows];
}

/** The targets that only one scene has. */
function furtherTargets(results) {
  const ofPeer = (own, changes, measure) => own[measure] / results.get({ ...own, ...changes })?.[measure];
  const targets = [
    ['unique', "CPU, of `BundleGroup`'s", 1, (own) => ofPeer(own, { engine: 'three-bundle' }, 'cpu')],
    ['crowd', 'Draws', MOST_CROWD_DRAWS, (own) => own.draws],
    ['forest', "Dry CPU, of a tenth's", MOST_FOREST_GROWTH, (own) => ofPeer(own, { scale: TENTH }, 'dryCpu')],
  ];
  const rows = targets.flatMap(([scene, name, most, measure]) => diptychIn(results, [scene]).flatMap((own) => {
    const value = measure(own);
    const row = [...place(own), name, figure(value), `${most}: ${verdict(value, value <= most)}`];
    return Number.isFinite(value) ? [row] : [];
  }));
  return ['Further targets', ['Scene', 'API', 'Measure', 'Diptych', 'At most'], rows];
}

function counts(results) {
  const rows = diptychIn(results, ['jobs']).flatMap((own) => (own.counts ?? []).map(({ name, value, most }) => (
    [name, API_LABELS[own.api], figure(value), `${figure(most)}: ${verdict(value, value <= most)}`]
  )));
  return ['The work that the device is given', ['Measure', 'API', 'Diptych', 'At most'], rows];
}

function jobs(results) {
  const rows = diptychIn(results, ['jobs']).flatMap((own) => (own.times ?? []).map(({ name, size, small, large }) => [
    name, API_LABELS[own.api], figure(size), figure(small), figure(large), figure(large / small, '×'),
    verdict(large / small, large / small <= MOST_GROWTH),
  ]));
  const heads = ['Job', 'API', 'Size', 'Time (ms)', 'Ten times the size (ms)', 'Growth', `At most ${MOST_GROWTH}×`];
  return ['Growth of jobs', heads, rows];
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
      return (heapAt(1) - heapAt(TENTH)) / ((1 - TENTH) * SCENES.static.count);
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
  const tables = [
    headline, furtherTargets, everyEngine, counts, steadiness, growth, jobs, heapPerPrimitive,
    startUp, switching, loading,
  ]
    .map((section) => section(results))
    .concat([['Faults', ['Case', 'Fault'], faults(results)]])
    .filter(([, , rows]) => rows.length)
    .map(([title, heads, rows]) => `## ${title}\n\n${table(heads, rows)}`);
  return [runs > 1 ? `${setting} The figures come from ${runs} runs.` : setting, ...tables].join('\n\n');
}
