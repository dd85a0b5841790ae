import { parseArgs } from 'node:util';

export const USAGE = `Usage: diptych-conformance [options]

Draws every scene on every lane, checks its probes and compares the pictures.

  --scenes PATTERN     Only scenes whose name matches this regular expression
  --scene-file FILE    A module that exports "scenes", in place of the built-in ones (repeatable)
  --models FOLDER      Every .gltf and .glb under a folder, in place of the built-in scenes
  --lanes LIST         From webgpu, webgl2, webgpu-compat and webgl2-minimum, or "all"
                       (default webgpu,webgl2; webgl2 in Firefox or beside --backend)
  --backend FILE       A module that exports a backend factory, as one more lane (repeatable)
  --resilience MODE    Switches and losses for each scene: once (default), all or off
  --browser NAME       chromium (default) or firefox
  --executable FILE    The browser to run (default CHROME_PATH or FIREFOX_PATH, then PATH)
  --gpu KIND           software (default), or real, which compares with the edge tolerance
  --against-chromium   Also compare each picture with Chromium's, with the edge tolerance
  --timeout SECONDS    For each scene (default 120)
  --out FOLDER         For the reports and failures' pictures (default conformance-report)
  --pictures FOLDER    Write every picture, and contact sheets
  --list               Print the scenes' names and stop
  --help

Exits with 0 if every scene passes, 1 if one fails, and 2 if the suite can't run.`;

const ALL_LANES = ['webgpu', 'webgl2', 'webgpu-compat', 'webgl2-minimum'];

const CHOICES = { resilience: ['once', 'all', 'off'], browser: ['chromium', 'firefox'], gpu: ['software', 'real'] };

const OPTIONS = {
  'scenes': { type: 'string', default: '' },
  'scene-file': { type: 'string', multiple: true },
  'models': { type: 'string' },
  'lanes': { type: 'string' },
  'backend': { type: 'string', multiple: true },
  'resilience': { type: 'string', default: 'once' },
  'browser': { type: 'string', default: 'chromium' },
  'executable': { type: 'string' },
  'gpu': { type: 'string', default: 'software' },
  'against-chromium': { type: 'boolean' },
  'timeout': { type: 'string', default: '120' },
  'out': { type: 'string', default: 'conformance-report' },
  'pictures': { type: 'string' },
  'list': { type: 'boolean' },
  'help': { type: 'boolean', short: 'h' },
};

/** @param {string[]} args */
export function parseOptions(args) {
  const { values } = parseArgs({ args, options: OPTIONS });
  for (const [option, choices] of Object.entries(CHOICES)) {
    if (!choices.includes(values[option])) {
      throw new Error(`--${option} is one of ${choices.join(', ')}, not "${values[option]}".`);
    }
  }
  const timeout = Number(values.timeout);
  if (!(timeout >= 1 && timeout <= 600)) throw new Error(`--timeout is from 1 to 600, not "${values.timeout}".`);
  return {
    ...values,
    timeout,
    scenes: new RegExp(values.scenes),
    lanes: values.lanes === 'all' ? ALL_LANES : values.lanes?.split(','),
    backends: values.backend,
    sceneFiles: values['scene-file'],
    againstChromium: values['against-chromium'],
  };
}
