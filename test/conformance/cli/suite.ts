import { messageOf } from '../message';
import type { Setup } from '../page/protocol';
import type { Platform, Report, SceneReport } from '../report';
import type { Resilience } from '../steps';
import { AWAITED_BROWSER, type Browser } from './browser';
import { CommandBrowser } from './command-browser';
import type { Library } from './library';
import { readPng, readRawPicture, readScene } from './page-answers';
import { DrivenBrowser } from './puppeteer';
import { ServedFiles } from './served-files';
import type { Address } from './server';
import { Session, StoppedError, type SessionOptions } from './session';

const DEFAULT_TIMEOUT_SECONDS = 120;

export interface SuiteOptions extends Address, Pick<SessionOptions, 'signal' | 'onListening'> {
  /** The browser that Puppeteer drives, where there is neither `command` nor `wait`. */
  readonly browser?: 'chromium' | 'firefox';
  readonly executable?: string;
  /** A program and its arguments that open an address. */
  readonly command?: readonly string[];
  /** Whether to start no browser, and wait for one to open the address. */
  readonly wait?: boolean;
  readonly gpu?: 'software' | 'real';
  readonly lanes?: readonly string[];
  /** Modules that export a backend factory. */
  readonly backends?: readonly string[];
  /** Modules that export `scenes`. These and `models` replace the built-in scenes. */
  readonly sceneFiles?: readonly string[];
  /** A folder of glTF files. */
  readonly models?: string;
  /** More files and folders that the page may fetch. */
  readonly serve?: readonly string[];
  readonly resilience?: Resilience;
  readonly againstChromium?: boolean;
  /** In seconds, for each scene. */
  readonly timeout?: number;
  /** In seconds, for the browser to open the page. */
  readonly connectTimeout?: number;
  /** How many scenes one start of the browser runs. Default: all. */
  readonly restartEvery?: number;
}

export interface Suite {
  readonly names: readonly string[];
  /** What a report says of the browser, the lanes and the comparison. */
  readonly conditions: Platform & Pick<Report, 'tolerance' | 'reference'>;
  /** Takes one of `names`, and resolves whether or not the scene passes. It rejects if the run can't go on. */
  run(name: string): Promise<SceneReport>;
  /** Resolves with a PNG, as a `data:` URL. */
  drawContactSheet(scenes: readonly SceneReport[]): Promise<string>;
  /** `message` is left on the page, for a browser that stays open. */
  close(message?: string): Promise<void>;
}

const isDriven = ({ command, wait }: SuiteOptions): boolean => !command && !wait;

function chooseBrowser({ command, wait, browser, gpu, executable, signal }: SuiteOptions): Browser {
  if (command) return new CommandBrowser(command);
  if (wait) return AWAITED_BROWSER;
  return new DrivenBrowser({ browser, gpu, executable, callerHandlesSignals: Boolean(signal) });
}

function createSetup(files: ServedFiles, options: SuiteOptions): Omit<Setup, 'screenshots'> {
  const { browser, lanes, backends = [], sceneFiles = [], models, resilience = 'once' } = options;
  // The kit chooses the rasteriser only in a browser that it drives. Any other is likely to have a GPU.
  const { gpu = isDriven(options) ? 'software' : 'real' } = options;
  return {
    laneNames: lanes ?? (browser === 'firefox' || backends.length ? ['webgl2'] : ['webgpu', 'webgl2']),
    lanesAreOptional: !lanes && !isDriven(options),
    backends: backends.map((file) => files.addModule(file)),
    sceneFiles: sceneFiles.map((file) => files.addModule(file)),
    models: models ? files.addModels(models) : [],
    resilience,
    edgeTolerant: gpu === 'real',
  };
}

async function runScene(name: string, tested: Session, reference: Session | undefined): Promise<SceneReport> {
  await tested.prepare();
  const index = tested.names.indexOf(name);
  const start = performance.now();
  let outcome: Omit<SceneReport, 'name' | 'seconds'>;
  try {
    const picture = reference && readRawPicture(await reference.call('drawReference', { index }));
    outcome = readScene(await tested.call('run', { index, reference: picture }));
    outcome = { ...outcome, failures: [...new Set([...outcome.failures, ...(await tested.takeErrors())])] };
  } catch (error) {
    if (error instanceof StoppedError) throw error;
    outcome = { failures: [messageOf(error)], pictures: [], comparisons: [] };
  }
  // A scene may ask for a missing file on purpose, so a refusal only explains a failure.
  const refusals = [...new Set([...tested.takeRefusals(), ...(reference?.takeRefusals() ?? [])])];
  const failures = outcome.failures.length ? [...outcome.failures, ...refusals] : [];
  return { name, seconds: Math.round(performance.now() - start) / 1000, ...outcome, failures };
}

/** Opens the suite in a browser, and in Chromium too if the pictures are to be compared with its. */
export async function openSuite(library: Library, options: SuiteOptions = {}): Promise<Suite> {
  const { host, port, signal, onListening, timeout = DEFAULT_TIMEOUT_SECONDS, restartEvery = Infinity } = options;
  const { connectTimeout = options.wait ? Infinity : DEFAULT_TIMEOUT_SECONDS } = options;
  const files = new ServedFiles(library);
  for (const path of options.serve ?? []) files.addPath(path);
  const setup = createSetup(files, options);
  const common = { files, kitUrl: library.imports['diptych/conformance'], timeout, connectTimeout, signal };
  const tested = await Session.open({ ...common, browser: chooseBrowser(options), setup, host, port, onListening });
  let reference: Session | undefined;
  let scenesSinceStart = 0;

  async function run(name: string): Promise<SceneReport> {
    if (scenesSinceStart >= restartEvery) {
      scenesSinceStart = 0;
      await tested.restart();
    }
    scenesSinceStart++;
    return runScene(name, tested, reference);
  }

  async function close(message = 'The run has ended.'): Promise<void> {
    await Promise.all([tested.close(message), reference?.close(message)]);
  }

  try {
    const repeated = tested.names.find((name, index) => tested.names.indexOf(name) !== index);
    if (repeated !== undefined) throw new Error(`Two scenes are called "${repeated}".`);
    if (options.againstChromium) {
      reference = await Session.open({
        ...common,
        browser: chooseBrowser({ gpu: options.gpu, signal }),
        connectTimeout: DEFAULT_TIMEOUT_SECONDS,
        setup: { ...setup, laneNames: ['webgl2'], lanesAreOptional: false, backends: [], resilience: 'off' },
      });
    }
  } catch (error) {
    await close();
    throw error;
  }

  return {
    names: tested.names,
    conditions: {
      ...tested.platform,
      tolerance: setup.edgeTolerant ? 'edge' : 'exact',
      reference: reference?.platform.browser,
    },
    run,
    drawContactSheet: async (scenes) => readPng(await tested.call('drawContactSheet', scenes)),
    close,
  };
}
