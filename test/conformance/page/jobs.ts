import { driverChecks } from '../driver/index';
import { lanes as builtInLanes, type Lane } from '../lanes';
import { modelScene } from '../models';
import { describePlatform } from '../platform';
import type { Platform, SceneReport } from '../report';
import { runScene, type LabelledPicture, type RunOptions } from '../run-scene';
import { ConformanceRunner, isDriverCheck, type ConformanceTest } from '../runner';
import { scenes as builtInScenes } from '../scenes/index';
import type { JourneyOptions } from '../steps';
import { drawContactSheet } from './contact-sheet';
import { collectPageErrors } from './page-errors';
import type { Jobs, RawPicture, Setup, UserModule } from './protocol';

function importModule({ url, file }: UserModule): Promise<Record<string, unknown>> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ url).catch((error) => {
    throw new Error(`${file} did not load. ${String(error)}`);
  });
}

function isFactory(value: unknown): value is Lane {
  const factory = value as Partial<Lane> | undefined;
  return typeof factory?.name === 'string' && typeof factory.create === 'function';
}

async function loadBackend(module: UserModule): Promise<Lane> {
  const exported = await importModule(module);
  const factory = [exported.default, ...Object.values(exported)].find(isFactory);
  if (factory) return factory;
  throw new Error(`${module.file} exports no backend factory. Export an object with a name and create().`);
}

async function loadSceneFile(module: UserModule): Promise<ConformanceTest[]> {
  const { scenes } = await importModule(module);
  if (!Array.isArray(scenes)) throw new Error(`${module.file} exports no array called "scenes".`);
  const nameless = scenes.findIndex((scene) => typeof scene?.name !== 'string');
  if (nameless >= 0) throw new Error(`scenes[${nameless}] in ${module.file} has no name.`);
  return scenes;
}

async function loadTests({ sceneFiles, models }: Setup): Promise<readonly ConformanceTest[]> {
  if (!sceneFiles.length && !models.length) return [...builtInScenes, ...driverChecks];
  const fromFiles = await Promise.all(sceneFiles.map(loadSceneFile));
  return [...fromFiles.flat(), ...models.map(({ name, url }) => modelScene(name, url))];
}

function findLane(name: string): Lane {
  const lane = builtInLanes.find((candidate) => candidate.name === name);
  if (lane) return lane;
  throw new Error(`There is no lane "${name}". Choose from ${builtInLanes.map((one) => one.name).join(', ')}.`);
}

/** A user's backend always runs, so that its scenes report why it doesn't start. */
async function chooseLanes(setup: Setup): Promise<{ lanes: Lane[]; platform: Platform }> {
  const builtIn = setup.laneNames.map(findLane);
  const backends = await Promise.all(setup.backends.map(loadBackend));
  const found = await describePlatform([...builtIn, ...backends]);
  const missingLanes = found.missingLanes.filter(({ name }) => setup.laneNames.includes(name));
  const lanes = [...builtIn.filter((lane) => !missingLanes.some(({ name }) => name === lane.name)), ...backends];
  if (missingLanes.length && (!setup.lanesAreOptional || !lanes.length)) {
    const causes = missingLanes.map(({ name, reason }) => `The lane ${name} does not start. ${reason}`);
    throw new Error([`The suite can't run in ${found.browser}.`, ...causes].join('\n'));
  }
  const described = lanes.map(({ name }) => found.lanes.find((lane) => lane.name === name) ?? { name, gpu: 'no GPU' });
  return { lanes, platform: { ...found, lanes: described, missingLanes } };
}

function toRaw({ label, picture: { width, height, data } }: LabelledPicture): RawPicture {
  const base64 = btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(''));
  return { label, width, height, base64 };
}

function fromRaw({ label, width, height, base64 }: RawPicture): LabelledPicture {
  const data = Uint8ClampedArray.from(atob(base64), (character) => character.charCodeAt(0));
  return { label, picture: { width, height, data } };
}

/** Does what the command asks of the page. */
export class PageJobs implements Jobs {
  readonly drawContactSheet = drawContactSheet;
  readonly #errors = collectPageErrors();
  readonly #screenshot: JourneyOptions['screenshot'];
  #tests: readonly ConformanceTest[] = [];
  #options!: RunOptions;
  #runner!: ConformanceRunner;

  constructor(screenshot: JourneyOptions['screenshot']) {
    this.#screenshot = screenshot;
  }

  async setUp(setup: Setup): Promise<{ names: string[]; platform: Platform }> {
    const { lanes, platform } = await chooseLanes(setup);
    const { resilience, edgeTolerant } = setup;
    this.#options = { lanes, resilience, edgeTolerant, screenshot: setup.screenshots ? this.#screenshot : undefined };
    this.#runner = new ConformanceRunner(this.#options);
    this.#tests = await loadTests(setup);
    this.#errors.length = 0;
    return { names: this.#tests.map((test) => test.name), platform };
  }

  async run({ index, reference }: { index: number; reference?: RawPicture }): Promise<SceneReport> {
    const report = await this.#runner.run(this.#tests[index], reference && fromRaw(reference));
    return { ...report, failures: [...report.failures, ...this.#errors.splice(0)] };
  }

  async drawReference({ index }: { index: number }): Promise<RawPicture | null> {
    const test = this.#tests[index];
    if (isDriverCheck(test) || test.perBrowser) return null;
    const lanes = this.#options.lanes.slice(0, 1);
    const { failures, pictures } = await runScene(test, { ...this.#options, lanes, resilience: 'off' });
    if (!pictures.length) throw new Error(`The reference browser drew nothing: ${failures[0]}`);
    return toRaw({ ...pictures[0], label: `chromium ${pictures[0].label}` });
  }
}
