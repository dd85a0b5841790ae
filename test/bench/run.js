/** The benchmark. README.md gives the method, and `--help` the options. */
import { existsSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { bundlePages } from './cli/bundle.js';
import { nameOf, planCases } from './cli/cases.js';
import { measureFrames } from './cli/measure-frames.js';
import { measureJobs } from './cli/measure-jobs.js';
import { measureLoad } from './cli/measure-load.js';
import { measureStartUp } from './cli/measure-start-up.js';
import { measureSwitch } from './cli/measure-switch.js';
import { USAGE, parseOptions } from './cli/options.js';
import { installPeers } from './cli/peers.js';
import { profile } from './cli/profile.js';
import { faults, report } from './cli/report.js';
import { Results } from './cli/results.js';
import { medians } from './cli/statistics.js';

/** How a case is measured, and the modules that its page imports. */
function methodFor({ scene, engine, model }) {
  if (model) return { measure: measureLoad, modules: ['page/load.js', `loaders/${engine}.js`] };
  if (scene === 'cube') return { measure: measureStartUp, modules: ['page/first-frame.js'] };
  if (scene === 'jobs') return { measure: measureJobs, modules: ['page/jobs.js'] };
  if (scene.startsWith('switch')) return { measure: measureSwitch, modules: ['page/switch.js'] };
  return { measure: measureFrames, modules: ['page/frames.js', `engines/${engine}.js`] };
}

async function measureAll(results, options) {
  const hasModel = existsSync(options.model);
  const planned = planCases(options);
  const missing = [...(hasModel ? [] : ['switch-model']), ...(existsSync(options.assets) ? [] : ['crowd', 'product'])];
  const cases = planned.filter(({ scene }) => !missing.includes(scene));
  if (cases.length < planned.length) console.error(`No model for ${missing.join(', ')}. See --model and --assets.`);
  if (cases.some(({ engine }) => engine !== 'diptych')) installPeers();
  const run = new Date().toISOString();
  const machine = `${availableParallelism()} cores of ${cpus()[0].model}, with a ${options.gpu} GPU`;
  const bundles = {};
  // A shared machine's speed drifts, so a case's passes are spread over the whole run.
  const repeated = cases.filter((subject) => methodFor(subject).measure === measureFrames);
  const visits = [...cases, ...Array(options.passes - 1).fill(repeated).flat()];
  const passes = new Map(cases.map((subject) => [subject, []]));
  for (const [index, subject] of visits.entries()) {
    const start = performance.now();
    const { measure, modules } = methodFor(subject);
    const figures = await (bundles[modules] ??= bundlePages(modules))
      .then((files) => measure(subject, files, options))
      .catch((error) => ({ error: error.message }));
    passes.get(subject).push(figures);
    results.add(subject, { ...medians(passes.get(subject)), run, machine });
    const took = ((performance.now() - start) / 1000).toFixed(1);
    console.error(`${index + 1}/${visits.length} ${nameOf(subject)} (${took} s) ${figures.error ?? ''}`.trim());
  }
}

async function main(options) {
  if (options.help) return console.log(USAGE);
  if (options.profile) {
    const files = await bundlePages(['page/frames.js', 'engines/diptych.js'], { sourcemap: true });
    for (const subject of planCases(options)) console.log(await profile(subject, files, options));
    return;
  }
  const results = new Results(options.out, options.saved || options.report);
  if (!options.report) await measureAll(results, options);
  if (!results.all.length) throw new Error('These options pick no case. See --help.');
  const text = report(results);
  writeFileSync(join(options.out, 'report.md'), `${text}\n`);
  console.log(text);
  if (faults(results).length) process.exitCode = 1;
}

try {
  await main(parseOptions(process.argv.slice(2)));
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
