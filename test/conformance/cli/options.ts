import { parseArgs } from 'node:util';
import type { SuiteOptions } from './suite';

export const USAGE = `Usage: diptych-conformance [options] [-- BROWSER [ARGUMENTS]]

Draws every scene on every lane, checks its probes and compares the pictures.

What to run:
  --scenes PATTERN     Only scenes whose name matches this regular expression
  --scene-file FILE    A module that exports "scenes", in place of the built-in ones (repeatable)
  --models FOLDER      Every .gltf and .glb under a folder, in place of the built-in scenes
  --serve PATH         A file or folder that those fetch by a computed name (repeatable)
  --lanes LIST         From webgpu, webgl2, webgpu-compat and webgl2-minimum, or "all" for those four,
                       and node, which draws in Node and is compared with the browser's webgpu
                       (default webgpu,webgl2, or those of them that your own browser has;
                       webgl2 with --browser firefox or beside --backend)
  --backend FILE       A module that exports a backend factory, as one more lane (repeatable)
  --resilience MODE    Switches and losses for each scene: once (default), all or off
  --against-chromium   Also compare each picture with Chromium's, with the edge tolerance
  --timeout SECONDS    For each scene (default 120)

Where to run it:
  --browser NAME       chromium (default) or firefox, through Puppeteer
  --executable FILE    Its program (default CHROME_PATH or FIREFOX_PATH, then PATH)
  -- BROWSER ...       Your own browser's command. The address replaces {url}, or comes last
  --wait               Print an address, and wait for your own browser to open it
  --host ADDRESS       The interface to listen on (default 127.0.0.1)
  --port NUMBER        (default: any that is free)
  --connect-timeout SECONDS
                       For the browser to open the page (default 120; no limit with --wait)
  --restart-every N    Start the browser afresh after each N scenes, if the kit can end it
  --gpu KIND           software, or real, which compares with the edge tolerance
                       (default software; real in your own browser)

What to write:
  --out FOLDER         For the reports and failures' pictures (default conformance-report)
  --pictures FOLDER    Write every picture, and contact sheets
  --list               Print the scenes' names and stop
  --help

Exits with 0 if every scene passes, 1 if one fails, and 2 if the suite can't run or finish.`;

const ALL_LANES = ['webgpu', 'webgl2', 'webgpu-compat', 'webgl2-minimum'];

const OPTIONS = {
  'scenes': { type: 'string', default: '' },
  'scene-file': { type: 'string', multiple: true },
  'models': { type: 'string' },
  'serve': { type: 'string', multiple: true },
  'lanes': { type: 'string' },
  'backend': { type: 'string', multiple: true },
  'resilience': { type: 'string' },
  'against-chromium': { type: 'boolean' },
  'timeout': { type: 'string' },
  'browser': { type: 'string' },
  'executable': { type: 'string' },
  'wait': { type: 'boolean' },
  'host': { type: 'string' },
  'port': { type: 'string' },
  'connect-timeout': { type: 'string' },
  'restart-every': { type: 'string' },
  'gpu': { type: 'string' },
  'out': { type: 'string', default: 'conformance-report' },
  'pictures': { type: 'string' },
  'list': { type: 'boolean' },
  'help': { type: 'boolean', short: 'h' },
} as const;

export interface CommandOptions extends SuiteOptions {
  readonly scenes: RegExp;
  readonly out: string;
  readonly pictures?: string;
  readonly list?: boolean;
  readonly help?: boolean;
}

function oneOf<Name extends string>(option: string, value: string | undefined, choices: Name[]): Name | undefined {
  if (value === undefined || choices.includes(value as Name)) return value as Name | undefined;
  throw new Error(`--${option} is one of ${choices.join(', ')}, not "${value}".`);
}

function inRange(option: string, value: string | undefined, least: number, most: number): number | undefined {
  if (value === undefined) return undefined;
  if (Number(value) >= least && Number(value) <= most) return Number(value);
  throw new Error(`--${option} is from ${least} to ${most}, not "${value}".`);
}

export function parseOptions(args: readonly string[]): CommandOptions {
  const separator = args.indexOf('--');
  const command = separator < 0 ? undefined : args.slice(separator + 1);
  const { values } = parseArgs({ args: args.slice(0, separator < 0 ? undefined : separator), options: OPTIONS });
  if (command && !command[0]) throw new Error("Give a browser's command after --.");
  if ([command, values.wait, values.browser ?? values.executable].filter(Boolean).length > 1) {
    throw new Error('Choose one way to get a browser: --browser and --executable, a command after --, or --wait.');
  }
  // Node takes an empty host to mean every interface.
  if (values.host === '') throw new Error('--host needs an address.');
  return {
    ...values,
    command,
    scenes: new RegExp(values.scenes),
    sceneFiles: values['scene-file'],
    lanes: values.lanes === 'all' ? ALL_LANES : values.lanes?.split(','),
    backends: values.backend,
    resilience: oneOf('resilience', values.resilience, ['once', 'all', 'off']),
    againstChromium: values['against-chromium'],
    timeout: inRange('timeout', values.timeout, 1, 600),
    browser: oneOf('browser', values.browser, ['chromium', 'firefox']),
    port: inRange('port', values.port, 0, 65535),
    connectTimeout: inRange('connect-timeout', values['connect-timeout'], 1, 86400),
    restartEvery: inRange('restart-every', values['restart-every'], 1, 100_000),
    gpu: oneOf('gpu', values.gpu, ['software', 'real']),
  };
}
