import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../../../scripts/build/entry-points.js';
import { APIS, ENGINES } from '../engines/index.js';
import { SCENES } from '../scenes/index.js';

const LISTS = {
  sections: ['frames', 'growth', 'jobs', 'heap', 'start-up', 'switch', 'load'],
  scenes: Object.keys(SCENES),
  engines: Object.keys(ENGINES),
  apis: APIS,
};

export const USAGE = `Usage: npm run bench -- [options]

  --sections LIST   From ${LISTS.sections.join(', ')}
  --scenes LIST     From ${LISTS.scenes.join(', ')}
  --engines LIST    From ${LISTS.engines.join(', ')}
  --apis LIST       From ${LISTS.apis.join(', ')}
  --seconds N       How long each case runs dry frames for, and then drawn ones (default 1.5)
  --passes N        How many times each scene is measured, for a median (default 3)
  --saved           Fill in the cases that were not run from the figures of earlier runs
  --report          Run nothing, and print the saved figures
  --profile         In place of the tables, Diptych's top functions by self time and by bytes allocated
  --model FILE      The glTF model to switch with (default FlightHelmet, in ../shared/assets)
  --assets FOLDER   Holds the sample models and panoramas (default ../shared/assets)
  --models REGEX    Load only those whose paths match
  --gpu KIND        software (default) or real
  --out FOLDER      For results.json, report.md and the pictures (default build/bench)

Lists are separated by commas, and default to everything. Exits with 1 if a case fails or a picture differs.`;

const OPTIONS = {
  ...Object.fromEntries(Object.keys(LISTS).map((name) => [name, { type: 'string' }])),
  seconds: { type: 'string', default: '1.5' },
  passes: { type: 'string', default: '3' },
  saved: { type: 'boolean' },
  report: { type: 'boolean' },
  profile: { type: 'boolean' },
  model: { type: 'string', default: join(ROOT, '../shared/assets/gltf/FlightHelmet/FlightHelmet.gltf') },
  assets: { type: 'string', default: join(ROOT, '../shared/assets') },
  models: { type: 'string', default: '' },
  gpu: { type: 'string', default: 'software' },
  out: { type: 'string', default: join(ROOT, 'build/bench') },
  help: { type: 'boolean', short: 'h' },
};

function choose(option, given, choices) {
  const unknown = given.find((name) => !choices.includes(name));
  if (unknown !== undefined) throw new Error(`--${option} takes ${choices.join(', ')}; not "${unknown}".`);
  return given;
}

export function parseOptions(args) {
  const { values } = parseArgs({ args, options: OPTIONS });
  const options = { ...values, seconds: Number(values.seconds), passes: Number(values.passes) };
  if (!Number.isInteger(options.passes) || options.passes < 1 || options.passes > 99) {
    throw new Error(`--passes is a whole number from 1 to 99, not "${values.passes}".`);
  }
  if (!(options.seconds > 0 && options.seconds <= 300)) {
    throw new Error(`--seconds is over 0 and at most 300, not "${values.seconds}".`);
  }
  options.models = new RegExp(values.models);
  choose('gpu', [values.gpu], ['software', 'real']);
  for (const [name, all] of Object.entries(LISTS)) options[name] = choose(name, values[name]?.split(',') ?? all, all);
  if (options.profile) Object.assign(options, { sections: ['frames'], engines: ['diptych'] });
  return options;
}
