import { messageOf } from '../message';
import type { RawPicture, Setup } from '../page/protocol';
import type { Platform, Report, SceneReport } from '../report';
import type { Resilience } from '../steps';
import { AWAITED_BROWSER, type Browser } from './browser';
import { CommandBrowser } from './command-browser';
import type { Library } from './library';
import type { NodeLane, Outcome } from './node-lane';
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

/** What draws a scene. */
interface Venues {
  readonly tested: Session;
  /** False if the page is there only for the lane `node` to be compared with. */
  readonly testsPage: boolean;
  readonly reference?: Session;
  readonly node?: NodeLane;
}

const isDriven = ({ command, wait }: SuiteOptions): boolean => !command && !wait;

function chooseBrowser({ command, wait, browser, gpu, executable, signal }: SuiteOptions): Browser {
  if (command) return new CommandBrowser(command);
  if (wait) return AWAITED_BROWSER;
  return new DrivenBrowser({ browser, gpu, executable, callerHandlesSignals: Boolean(signal) });
}

function createSetup(files: ServedFiles, options: SuiteOptions): Omit<Setup, 'screenshots'> {
  const { browser, backends = [], sceneFiles = [], models, resilience = 'once' } = options;
  // The lane `node` is compared with the page's first lane.
  const lanes = options.lanes?.includes('node')
    ? [...new Set(['webgpu', ...options.lanes])].filter((name) => name !== 'node')
    : options.lanes;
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

async function runScene(name: string, { tested, testsPage, reference, node }: Venues): Promise<SceneReport> {
  await tested.prepare();
  const index = tested.names.indexOf(name);
  const drawnIn = async (session: Session): Promise<RawPicture | undefined> =>
    readRawPicture(await session.call('drawReference', { index }));
  const start = performance.now();
  const outcomes: Outcome[] = [];
  try {
    const picture = reference && (await drawnIn(reference));
    if (testsPage) outcomes.push(readScene(await tested.call('run', { index, reference: picture })));
    const scene = node?.scenes.get(name);
    if (scene) outcomes.push(await node!.run(scene, await drawnIn(tested)));
    outcomes.push({ failures: await tested.takeErrors(), pictures: [], comparisons: [] });
  } catch (error) {
    if (error instanceof StoppedError) throw error;
    outcomes.push({ failures: [messageOf(error)], pictures: [], comparisons: [] });
  }
  const outcome: Outcome = {
    failures: [...new Set(outcomes.flatMap(({ failures }) => failures))],
    pictures: outcomes.flatMap(({ pictures }) => pictures),
    comparisons: outcomes.flatMap(({ comparisons }) => comparisons),
  };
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
  const node = options.lanes?.includes('node') ? await (await import('./node-lane')).openNodeLane(options) : undefined;
  const testsPage = !node || options.lanes!.length > 1 || setup.backends.length > 0;
  const tested = await Session.open({ ...common, browser: chooseBrowser(options), setup, host, port, onListening });
  let reference: Session | undefined;
  let scenesSinceStart = 0;

  async function run(name: string): Promise<SceneReport> {
    if (scenesSinceStart >= restartEvery) {
      scenesSinceStart = 0;
      await tested.restart();
    }
    scenesSinceStart++;
    return runScene(name, { tested, testsPage, reference, node });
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
    names: tested.names.filter((name) => testsPage || node!.scenes.has(name)),
    conditions: {
      ...tested.platform,
      lanes: [...tested.platform.lanes, ...(node ? [{ name: 'node', gpu: node.gpu }] : [])],
      tolerance: setup.edgeTolerant ? 'edge' : 'exact',
      reference: reference?.platform.browser,
    },
    run,
    drawContactSheet: async (scenes) => readPng(await tested.call('drawContactSheet', scenes)),
    close,
  };
}
